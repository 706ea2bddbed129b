// Stepping through a game in place. Without this, the same links and slider load whole pages.

import { morph, parse } from "./morph.js";
import { announce } from "./table/announce.js";
import { animate, cardsShowing } from "./table/motion.js";

const AUTOPLAY_STEP = 1200;
const replay = document.getElementById("replay");
const slider = document.getElementById("slider");
const autoplay = document.getElementById("autoplay");
const shown = () => Number(replay.dataset.at);
const last = () => Number(replay.dataset.last);

let wanted = shown();
let loading = false;
let player = null;

async function go(at) {
  slider.value = wanted = Math.max(0, Math.min(at, last()));
  if (loading) return;
  loading = true;
  try {
    while (wanted !== shown()) await load(wanted);
  } finally {
    loading = false;
  }
}

async function load(at) {
  const from = shown();
  const page = parse(await (await fetch(`?at=${at}`)).text());
  const cards = cardsShowing();
  morph(replay, page.getElementById("replay"));
  history.replaceState(null, "", `?at=${at}`);
  announce(document.getElementById("prompt").textContent);
  if (at === from + 1) animate(cards);
  setPlaying(Boolean(player) && at < last());
}

function setPlaying(playing) {
  clearTimeout(player);
  player = playing ? setTimeout(() => go(wanted + 1), AUTOPLAY_STEP) : null;
  autoplay.textContent = playing ? "Pause" : "Play";
}

function step(at) {
  setPlaying(false);
  go(at);
}

autoplay.addEventListener("click", () => {
  setPlaying(!player);
  if (player) go(wanted < last() ? wanted + 1 : 0);
});
slider.addEventListener("input", () => step(Number(slider.value)));

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='?at=']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  // Counted from where the viewer is heading, so that quick taps add up.
  const relative = { back: wanted - 1, next: wanted + 1 };
  step(relative[link.id] ?? Number(new URL(link.href).searchParams.get("at")));
  if (!replay.contains(link)) replay.scrollIntoView({ block: "nearest" });
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.altKey || event.metaKey || event.target.matches("input, textarea")) return;
  event.preventDefault();
  step(wanted + by);
});
