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

function allowShortcuts(table) {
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
    if (key in MOVES && moveFocus(table, MOVES[key])) event.preventDefault();
    const control = key in PRESSES && !event.repeat && table.querySelector(PRESSES[key]);
    if (!control) return;
    control.focus();
    control.click();
    table.querySelector("[open] .confirm")?.focus();
  });
}

function moveFocus(table, by) {
  const spots = [...table.querySelectorAll(".spot")];
  const from = spots.indexOf(document.activeElement);
  const next = from < 0 ? spots.at(Math.min(by, 0)) : spots.at((from + by) % spots.length);
  next?.focus();
  return Boolean(next);
}

allowShortcuts(document.getElementById("table"));
