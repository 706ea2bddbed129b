// Keeping a real table current, and telling the server what the player has seen.

import { parse } from "../morph.js";
import { connect } from "../socket.js";
import { countDown } from "./countdown.js";
import { showIfNewer } from "./play.js";
import { show, table } from "./show.js";

const LONG_ABSENCE = 30000;
const revision = (element) => Number(element.dataset.revision);
const version = () => Number(table.dataset.version);

let revisionAtOpening = null; // until the socket's first table comes
let seen = { version: version(), at: Date.now() };
let talk = table.dataset.talk;

const send = connect(document.getElementById("play").dataset.socket, {
  onOpening: () => (revisionAtOpening = revision(table)),
  onMessage(html) {
    const fresh = parse(html).getElementById("table");
    const first = revisionAtOpening !== null;
    // The first table stands even if it is older, as after a restored backup, unless a reply has
    // overtaken it.
    if (first && revisionAtOpening === revision(table)) show(fresh);
    else showIfNewer(fresh);
    revisionAtOpening = null;
    if (first) returned();
  },
});

function returned() {
  send(document.hidden ? "hidden" : "visible");
  noteSeen();
}

function noteSeen() {
  if (document.hidden) return;
  const missedSome = version() > seen.version + 1 || (seen.away && version() > seen.version);
  if (missedSome && Date.now() - seen.at > LONG_ABSENCE && table.dataset.seat) {
    htmx.ajax("GET", `since/${seen.version}/`, "#recap");
  }
  seen = { version: version(), at: Date.now() };
  send(`seen ${seen.version}`);
}

document.addEventListener("visibilitychange", () => {
  if (document.hidden) seen = { ...seen, at: Date.now(), away: true };
  returned();
});

table.addEventListener("shown", () => {
  noteSeen();
  if (table.dataset.talk !== talk && document.getElementById("messages")) {
    talk = table.dataset.talk;
    htmx.trigger("#messages", "refresh");
  }
});

document.addEventListener("said", ({ target: form, detail }) => {
  // Whatever has been typed since it was sent stays.
  if (form.text.value.startsWith(detail.text)) form.text.value = form.text.value.slice(detail.text.length);
});

countDown(table);
