// Looks at a glance table. The server times each, and the page joins it where it has got to.
// One tap on Watch runs through all that are waiting.

import { sendUnasked } from "../htmx/failures.js";
import { millisecondsUntil } from "../time.js";
import { announce, spoken } from "./announce.js";
import { coversFelt, uncoverFelt } from "./sheet.js";
import * as stage from "./stage.js";

const ON_THE_WAY = 1000; // half of the server's margin; a look that is this late begins at its start

let current = null;
let wasUnasked = false; // whether the page began the latest look by itself

// Says whether a look is under way.
export function followLook(table) {
  const look = table.querySelector("[data-look]");
  if (look?.dataset.began === current?.began) return Boolean(look);
  current = look && { began: look.dataset.began };
  if (!look) {
    stage.stop();
    return false;
  }
  const late = look.dataset.began ? -millisecondsUntil(look.dataset.began) : 0;
  const from = late > ON_THE_WAY ? late : 0;
  const shown = current;
  table.querySelector(".zouave").addEventListener("click", () => (shown.called = true));
  if (wasUnasked) htmx.trigger("#stand", "unasked"); // a late tap on Pause must not let it stand
  wasUnasked = false;
  uncoverFelt();
  announce([...look.querySelectorAll("li")].map(spoken).join(". ")); // at once, as speech is slower than the cards
  // The server ends a look that this page joined late, and then explains it or gives it back.
  stage.play(look, { from, isLook: true, onEnd: () => !from && !shown.called && letStand(table) });
  return true;
}

function letStand(table) {
  if (document.hidden) return;
  const stand = document.getElementById("stand");
  sendUnasked(() => stand.form.requestSubmit(stand)); // a click would close the sheet, as a player's own does
  const call = table.querySelector(".zouave");
  if (document.activeElement === call) stand.focus(); // or the focus would be lost with it
  call.disabled = true;
}

let running = null; // from the end of one look until the next is asked for

// A look has just ended. After its answer and a beat, this begins the next, unless it is paused.
export async function runOn(table) {
  const beat = document.getElementById("watch")?.dataset.beat * 1000;
  if (!beat || table.querySelector("#setback")) return;
  const run = {};
  running = run;
  showPause();
  await stage.ended();
  await new Promise((resolve) => setTimeout(resolve, beat));
  await stage.ended();
  if (running !== run) return;
  const isAttended = !document.hidden && !coversFelt() && navigator.onLine;
  const isConnected = document.documentElement.dataset.connection === "live";
  pause();
  wasUnasked = isAttended && isConnected;
  if (wasUnasked) sendUnasked(() => document.getElementById("watch")?.click());
}

function pause() {
  running = null;
  showPause();
}

// Pause stands in the place of Watch. A swap puts Watch back, so this is called after each.
export function showPause() {
  const [watch, button] = ["watch", "pause"].map((id) => document.getElementById(id));
  if (!button) {
    running = null;
    return;
  }
  const hadFocus = [watch, button].includes(document.activeElement);
  [watch.hidden, button.hidden] = [Boolean(running), !running];
  if (hadFocus) (running ? button : watch).focus();
}

document.addEventListener("click", ({ target }) => target.closest("#pause, #menu, #dock a") && pause());
document.addEventListener("visibilitychange", pause);
