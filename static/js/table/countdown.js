// The seconds left in a live turn, or for a card under Snap. The server keeps the real count.

import { millisecondsUntil } from "../time.js";

const PRESSING = 3;
const words = document.querySelector("meta[name=words]").dataset;

export function countDown(table) {
  function tick() {
    for (const time of table.querySelectorAll("[data-countdown]")) {
      // It stands at its full count while cards are still being wound back.
      const left = Math.max(0, Math.ceil(millisecondsUntil(time.dateTime) / 1000));
      const seconds = Math.min(left, time.dataset.countdown || left);
      const text = words.seconds.replace("{seconds}", seconds);
      if (time.textContent !== text) time.textContent = text;
      time.classList.toggle("pressing", seconds <= PRESSING);
    }
  }
  table.addEventListener("shown", tick);
  setInterval(tick, 200);
  tick();
}
