// Playing what a returning player missed, and any turn again when it is asked for.

import { celebrate, isPressed } from "./show.js";
import * as stage from "./stage.js";

const recap = document.getElementById("recap");
const again = document.getElementById("again");

function play(holder, onEnd) {
  if (isPressed()) return;
  stage.play(holder, { onEnd });
  document.getElementById("stage").scrollIntoView({ block: "nearest" });
}

// It plays by itself until it has once been seen to its end, or skipped.
function playIfNew() {
  const missed = document.getElementById("missed");
  if (!missed || document.hidden) return;
  const key = `caught-up:${missed.dataset.key}`;
  if (sessionStorage.getItem(key) === missed.dataset.since) return;
  play(missed, () => {
    sessionStorage.setItem(key, missed.dataset.since);
    celebrate();
  });
}

recap.addEventListener("htmx:afterSwap", playIfNew);
recap.addEventListener("click", ({ target }) => {
  if (target.id === "see-again") play(document.getElementById("missed"));
});
again.addEventListener("htmx:afterSwap", () => play(again));
if (document.hidden) document.addEventListener("visibilitychange", playIfNew, { once: true });
playIfNew();
