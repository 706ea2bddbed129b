// The seconds left in a live turn, or for the card in hand. The server keeps the real count.

import { millisecondsUntil } from "../time.js";

const PRESSING = 3;
const words = document.querySelector("meta[name=words]").dataset;

export function countDown(table) {
  function tick() {
    for (const time of table.querySelectorAll("[data-countdown]")) {
      // It stands at its full count while cards are still being wound back.
      const whole = Number(time.dataset.countdown);
      const left = Math.min(Math.max(0, millisecondsUntil(time.dateTime) / 1000), whole || Infinity);
      const seconds = Math.ceil(left);
      const text = words.seconds.replace("{seconds}", seconds);
      if (whole) time.style.setProperty("--left", left / whole);
      if (time.textContent !== text) time.textContent = text;
      time.classList.toggle("pressing", seconds <= PRESSING);
      time.classList.toggle("spent", !seconds);
    }
  }
  table.addEventListener("shown", tick);
  setInterval(tick, 200);
  tick();
}
