// Links, keys and autoplay all move the slider, whose form fetches the step. Without this, the same
// links and slider load whole pages.

import { announce } from "./table/announce.js";
import { animate, cardsShowing } from "./table/motion.js";

const AUTOPLAY_STEP = 1200;
const ADDRESS_EVERY = 500; // Safari throws at the 101st change of address in 30 seconds
const words = document.querySelector("meta[name=words]").dataset;
const replay = document.getElementById("replay");
const step = document.getElementById("step");
const slider = document.getElementById("slider");
const autoplay = document.getElementById("autoplay");
const wanted = () => slider.valueAsNumber;
const isAtEnd = () => wanted() === Number(slider.max);

let timer = null;
let before;
let addressTimer = null;

function go(at) {
  slider.value = at; // the slider clamps it to the game's length
  htmx.trigger(slider, "input");
}

function setPlaying(playing) {
  clearTimeout(timer);
  timer = playing ? setTimeout(() => go(wanted() + 1), AUTOPLAY_STEP) : null;
  autoplay.textContent = playing ? words.pause : words.play;
}

function updateAddress() {
  const address = `?at=${step.dataset.at}`;
  if (addressTimer || location.search === address) return;
  history.replaceState(null, "", address);
  addressTimer = setTimeout(() => {
    addressTimer = null;
    updateAddress();
  }, ADDRESS_EVERY);
}

step.addEventListener("morphing", () => {
  before = { at: Number(step.dataset.at), cards: cardsShowing(step) };
});
step.addEventListener("morphed", () => {
  updateAddress();
  announce(document.getElementById("prompt").textContent);
  if (Number(step.dataset.at) === before.at + 1) animate(step, before.cards);
  setPlaying(Boolean(timer) && !isAtEnd());
});

autoplay.addEventListener("click", () => {
  setPlaying(!timer);
  if (timer) go(isAtEnd() ? 0 : wanted() + 1);
});
slider.addEventListener("input", ({ isTrusted }) => isTrusted && setPlaying(false));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?at=']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  setPlaying(false);
  // Counted from where the viewer is heading, so that quick taps add up.
  const relative = { back: wanted() - 1, next: wanted() + 1 };
  go(relative[link.id] ?? new URL(link.href).searchParams.get("at"));
  if (!replay.contains(link)) replay.scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  // Left and right step the replay even from a radio button. Up and down still change that button.
  const typing = event.target.matches("input:not([type=radio]), textarea");
  if (!by || typing || event.altKey || event.metaKey) return;
  event.preventDefault();
  setPlaying(false);
  go(wanted() + by);
});
