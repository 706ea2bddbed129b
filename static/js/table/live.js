// Keeping a real table current, and telling the server what the player has seen.

import { parse } from "../morph.js";
import { connect } from "../socket.js";
import { countDown } from "./countdown.js";
import { showIfNewer } from "./play.js";
import { show, table } from "./show.js";

const LONG_ABSENCE = 30000; // longer than the time between two pings
const UNATTENDED_AFTER = 120000;
const revision = (element) => Number(element.dataset.revision);
const lookNow = () => ({ version: table.dataset.version, revision: revision(table), at: Date.now() });

let revisionAtOpening = null; // until the socket's first table comes
let seen = lookNow();
let reported = null;
let touchedAt = Date.now();
let talk = table.dataset.talk;

const socket = connect(document.getElementById("play").dataset.socket, {
  onOpening: () => (revisionAtOpening = revision(table)),
  onPong: noteSeen,
  onMessage(html) {
    const fresh = parse(html).getElementById("table");
    const first = revisionAtOpening !== null;
    if (first) {
      reported = null;
      sayIfVisible();
    }
    // The first table stands even if it is older, as after a restored backup, unless a reply has
    // overtaken it.
    if (first && revisionAtOpening === revision(table)) show(fresh);
    else showIfNewer(fresh);
    revisionAtOpening = null;
  },
});

function sayIfVisible() {
  socket.send(document.hidden ? "hidden" : "visible");
}

// Runs whenever the server has just been heard, so that the table is known to be current. A gap
// between two looks is an absence, be it a hidden tab, an empty chair or a dead connection.
function noteSeen() {
  if (document.hidden || Date.now() - touchedAt > UNATTENDED_AFTER) return;
  const missedSome = revision(table) > seen.revision && Date.now() - seen.at > LONG_ABSENCE;
  if (missedSome && table.dataset.seat) htmx.ajax("GET", `since/${seen.version}/`, "#recap");
  seen = lookNow();
  if (reported !== seen.version) socket.send(`seen ${(reported = seen.version)}`);
}

function noteTouch() {
  const wasUnattended = Date.now() - touchedAt > UNATTENDED_AFTER;
  touchedAt = Date.now();
  if (wasUnattended) socket.check();
}

for (const sign of ["pointerdown", "pointermove", "keydown", "wheel", "focus", "visibilitychange"]) {
  addEventListener(sign, noteTouch, { passive: true });
}
document.addEventListener("visibilitychange", sayIfVisible);

table.addEventListener("shown", () => {
  noteSeen();
  if (table.dataset.talk !== talk && document.getElementById("messages")) {
    talk = table.dataset.talk;
    htmx.trigger("#messages", "refresh");
  }
});

document.addEventListener("said", ({ target: { text: box }, detail }) => {
  // Whatever has been typed since it was sent stays.
  if (box.value.startsWith(detail.text)) box.value = box.value.slice(detail.text.length);
});

countDown(table);
