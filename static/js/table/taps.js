// A double tap is one tap. The reply can come between the two, and the second would then put the
// next card where the first went.

const DOUBLE_TAP = 400;
const FINGER = 30;
const CONTROLS = "button, summary, a";

// Kept across pages, for a double tap on a link that leads to another game.
const lastTap = () => JSON.parse(sessionStorage.getItem("last-tap"));
const timeLeft = (tap) => (tap ? tap.at + DOUBLE_TAP - Date.now() : 0);

export function ignoreSecondTaps(table) {
  table.addEventListener(
    "click",
    (event) => {
      if (!event.detail || !event.target.closest(CONTROLS)) return; // a key, or a drop
      const tap = { at: Date.now(), x: event.clientX, y: event.clientY };
      const last = lastTap();
      if (timeLeft(last) > 0 && Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER) {
        event.preventDefault();
        event.stopPropagation();
      } else {
        sessionStorage.setItem("last-tap", JSON.stringify(tap));
      }
    },
    { capture: true },
  );
  table.addEventListener("shown", markResting);
  markResting();
}

function markResting() {
  const tap = lastTap();
  const control = timeLeft(tap) > 0 && document.elementFromPoint(tap.x, tap.y)?.closest(CONTROLS);
  if (!control) return;
  control.setAttribute("aria-disabled", "true");
  setTimeout(() => control.removeAttribute("aria-disabled"), timeLeft(tap));
}
