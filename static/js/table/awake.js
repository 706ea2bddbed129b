// No device sleeps during a game in one room. A browser lets us ask only over https.

const table = document.getElementById("table");
let lock = null;

export function keepAwake({ afterTheGame }) {
  async function follow() {
    const isWanted = afterTheGame || table.dataset.status !== "over";
    const held = await lock;
    if (!isWanted) held?.release();
    // A browser lets go whenever the page is hidden, and may refuse, as on a low battery.
    else if (!document.hidden && (held?.released ?? true)) lock = navigator.wakeLock?.request("screen").catch(() => null);
  }
  document.addEventListener("visibilitychange", follow);
  document.addEventListener("click", follow); // WebKit grants it only after a tap
  table.addEventListener("shown", follow);
  follow();
}
