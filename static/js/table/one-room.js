// A phone at a game in one room: it stays awake, follows a rematch, and comes back to its seat.

import { whenInView } from "../socket.js";
import { millisecondsUntil } from "../time.js";
import { keepAwake } from "./awake.js";
import { table } from "./show.js";

const JUST_BACK = 10000; // time for the socket to come back too

let cameBackAt = -Infinity;
let { follow: following, status } = table.dataset; // a rematch that was there on arrival is only offered

function takeSeatBack() {
  if (performance.now() - cameBackAt < JUST_BACK && document.getElementById("take-back")) location.reload();
}

function noteReturn() {
  if (document.hidden) return;
  cameBackAt = performance.now();
  takeSeatBack();
}

function offerStandIn() {
  for (const part of table.querySelectorAll("#stand-in, #stand-in-soon")) {
    const { from, until } = part.dataset;
    part.classList.toggle("too-soon", millisecondsUntil(from) > 0 || millisecondsUntil(until) <= 0);
  }
}

// Once its table is called off, an address leads back to the evening's last game.
function follow() {
  const isCalledOff = status === "waiting" && table.dataset.status === "over";
  const next = isCalledOff ? location.pathname : table.dataset.follow;
  if (next && next !== following) whenInView(() => location.assign(next));
  ({ follow: following, status } = table.dataset);
}

table.addEventListener("shown", () => {
  follow();
  takeSeatBack();
  offerStandIn();
});
document.addEventListener("visibilitychange", noteReturn);
addEventListener("online", noteReturn);
setInterval(offerStandIn, 1000);
offerStandIn();
keepAwake({ afterTheGame: false });
