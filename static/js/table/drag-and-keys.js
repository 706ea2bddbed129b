// The other ways to press what a tap would: dragging the card in hand, and the keyboard.

import { liftCopy } from "./motion.js";

const table = document.getElementById("table");
const spotAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest(".spot");

table.addEventListener("pointerdown", (start) => {
  const card = start.target.closest(".hand.mine .card");
  if (!card || start.button !== 0) return;
  const hand = card.closest(".pile");
  const held = hand.dataset.card;
  const home = hand.getBoundingClientRect();
  const copy = liftCopy(card, home.width);
  const listening = new AbortController();
  let aimedAt;

  function follow(event) {
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    copy.style.translate = `${home.x + x}px ${home.y + y}px`;
    hand.classList.add("dragged-from");
    aimedAt?.classList.remove("aimed-at");
    aimedAt = spotAt(event);
    aimedAt?.classList.add("aimed-at");
  }

  function letGo(event) {
    listening.abort();
    copy.remove();
    hand.classList.remove("dragged-from");
    aimedAt?.classList.remove("aimed-at");
    const spot = event.type === "pointerup" && hand.dataset.card === held && spotAt(event);
    if (!spot) return;
    spot.dataset.dropped = "";
    spot.click();
  }

  follow(start);
  addEventListener("pointermove", follow, { signal: listening.signal });
  addEventListener("pointerup", letGo, { signal: listening.signal });
  addEventListener("pointercancel", letGo, { signal: listening.signal });
});

// Keyboard shortcuts, as templates/table/keys.html lists them. Each clicks a control, so that
// taps.js takes a double press for a double tap.

const PRESSES = {
  l: "#lift, #watch",
  s: "#stand, #pause:not([hidden]), #hurry",
  n: "[value='table:new']",
  o: "[value=own]",
  1: "[value='table:0']",
  2: "[value='table:1']",
  3: "[value='table:2']",
  4: "[value='table:3']",
  z: ".zouave",
};
const MOVES = { arrowright: 1, arrowleft: -1 };

const wanted = document.getElementById("shortcuts");
wanted.checked = localStorage.getItem("shortcuts") !== "off";
wanted.addEventListener("change", () => {
  localStorage.setItem("shortcuts", wanted.checked ? "on" : "off");
});

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox]), textarea, select");
  if (!wanted.checked || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const playback = document.querySelector("#stage:not([hidden], .is-look)");
  if (key === "s" && playback) return playback.click();
  if (key in MOVES && moveFocus(MOVES[key])) event.preventDefault();
  const control = key in PRESSES && !event.repeat && table.querySelector(PRESSES[key]);
  if (!control) return;
  control.focus();
  control.click();
  table.querySelector("[open] .confirm")?.focus();
});

function moveFocus(by) {
  const spots = [...table.querySelectorAll(".spot")];
  const from = spots.indexOf(document.activeElement);
  const next = from < 0 ? spots.at(Math.min(by, 0)) : spots.at((from + by) % spots.length);
  next?.focus();
  return Boolean(next);
}
