// A phone at a game in one room: it stays awake, follows a rematch, and comes back to its seat.

import { millisecondsUntil } from "../time.js";
import { keepAwake } from "./awake.js";
import { table } from "./show.js";

const JUST_BACK = 10000; // time for the socket to come back too

let cameBackAt = -Infinity;
let following = table.dataset.follow; // one that was there on arrival is only offered

function takeSeatBack() {
  if (performance.now() - cameBackAt < JUST_BACK && document.getElementById("take-back")) location.reload();
}

function noteReturn() {
  if (document.hidden) return;
  cameBackAt = performance.now();
  takeSeatBack();
}

function offerStandIn() {
  const button = document.getElementById("stand-in");
  button?.classList.toggle("too-soon", millisecondsUntil(button.dataset.from) > 0);
}

table.addEventListener("shown", () => {
  if (table.dataset.follow && table.dataset.follow !== following) location.assign(table.dataset.follow);
  following = table.dataset.follow;
  takeSeatBack();
  offerStandIn();
});
document.addEventListener("visibilitychange", noteReturn);
addEventListener("online", noteReturn);
setInterval(offerStandIn, 1000);
offerStandIn();
keepAwake({ afterTheGame: false });
