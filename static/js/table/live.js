// Keeping a real table current, telling the server what the player has seen, and showing what they missed.

import { connect } from "../socket.js";
import { countDown } from "./countdown.js";
import { form } from "./play.js";
import { uncoverFelt } from "./sheet.js";
import { celebrate, isPressed, table, versionShown } from "./show.js";
import * as stage from "./stage.js";

const LONG_ABSENCE = 30000; // longer than the time between two pings
const UNATTENDED_AFTER = 120000;
const SIGNS_OF_LIFE = ["pointerdown", "pointermove", "keydown", "wheel", "focus", "visibilitychange"];
const revision = () => Number(table.dataset.revision);
const lookNow = () => ({ version: versionShown(), revision: revision(), at: Date.now() });

let revisionAtOpening = null; // until the socket's first table comes
let seen = lookNow();
let reported = null;
let touchedAt = Date.now();
let known = { ...table.dataset };

const socket = connect(form.dataset.socket, {
  onOpening() {
    revisionAtOpening = revision();
  },
  onPong: noteSeen,
  onMessage(html) {
    if (revisionAtOpening !== null) reported = null;
    // A socket's first table is shown even if it is older than the page's, as after a restored
    // backup. The exception is when a reply has changed the page since the socket began to open.
    const swapStyle = revisionAtOpening === revision() ? "morph-always" : "morph";
    revisionAtOpening = null;
    htmx.swap(form.getAttribute("hx-target"), html, { swapStyle }, { contextElement: form });
  },
});

// Runs whenever the server has just been heard, so that the table is known to be current. A gap
// between two looks is an absence, be it a hidden tab, an empty chair or a dead connection.
function noteSeen({ unveiled = false } = {}) {
  if (document.hidden || Date.now() - touchedAt > UNATTENDED_AFTER) return;
  const missedSome = revision() > seen.revision && Date.now() - seen.at > LONG_ABSENCE;
  if ((missedSome || unveiled) && table.dataset.seat) {
    htmx.ajax("GET", `since/${seen.version}/`, { source: "#recap" });
  }
  seen = lookNow();
  if (reported !== seen.revision) socket.send(`seen ${seen.version} ${seen.revision}`);
  reported = seen.revision;
}

function noteTouch() {
  const wasUnattended = Date.now() - touchedAt > UNATTENDED_AFTER;
  touchedAt = Date.now();
  if (wasUnattended) socket.check();
}

for (const sign of SIGNS_OF_LIFE) addEventListener(sign, noteTouch, { passive: true });

table.addEventListener("shown", ({ detail }) => {
  // When a veiled turn is revealed, it is played back to everyone who did not watch it.
  if (detail.watched) seen = lookNow();
  noteSeen({ unveiled: "veiled" in known && versionShown() > seen.version });
  // The panels round the table are each player's own, so they are fetched and not pushed.
  for (const part of ["talk", "seating", "onward", "deals"]) {
    if (table.dataset[part] !== known[part]) htmx.trigger(table, `${part}-changed`);
  }
  known = { ...table.dataset };
});

countDown(table);

// Playing what a returning player missed, and any turn again when it is asked for.

const recap = document.getElementById("recap");
const again = document.getElementById("again");

function play(holder) {
  if (isPressed()) return;
  uncoverFelt();
  stage.play(holder);
}

// It plays by itself until it has once been seen to its end, or skipped.
async function playIfNew() {
  const version = table.dataset.version;
  await stage.ended(); // of the answer to their own last turn, which came first
  const missed = document.getElementById("missed");
  if (!missed || document.hidden || table.dataset.version !== version) return;
  const key = `caught-up:${missed.dataset.key}`;
  if (sessionStorage.getItem(key) === missed.dataset.since) return;
  const onEnd = () => {
    sessionStorage.setItem(key, missed.dataset.since);
    celebrate();
  };
  if (!isPressed()) stage.play(missed, { onEnd });
}

recap.addEventListener("htmx:afterSwap", playIfNew);
recap.addEventListener("click", ({ target }) => {
  if (target.id === "see-again") play(document.getElementById("missed"));
});
again.addEventListener("htmx:afterSwap", () => play(again));
if (document.hidden) document.addEventListener("visibilitychange", playIfNew, { once: true });
playIfNew();
