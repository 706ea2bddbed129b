// Playing what a returning player missed, and any turn again when it is asked for.

import { uncoverFelt } from "./sheet.js";
import { celebrate, isPressed, table } from "./show.js";
import * as stage from "./stage.js";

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
