// Pacing the bots, and leading the keyboard on. The rest is any table's play.

import "./table/play.js";
import { table } from "./table/show.js";

const BEAT = 1100;
const form = document.getElementById("play");

// A bot's turn is fetched card by card, so that it can be watched. A lost reply is asked for again.
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  const worthAsking = detail.successful || detail.xhr.status === 0;
  if (worthAsking && "running" in table.dataset) {
    setTimeout(() => document.getElementById("bots-move")?.click(), BEAT);
  }
});

table.addEventListener("shown", () => {
  if (document.activeElement.id === "hand") {
    document.getElementById("go-on")?.focus({ preventScroll: true });
  }
});
