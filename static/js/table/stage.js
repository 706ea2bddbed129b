// Playing scenes on the felt: what was missed, a turn again, a call, or a look. The server draws
// each scene in a <template>, and says how long it lasts.

import { animate, cardsShowing, shout } from "./motion.js";

const FLIGHT = 480;
const stage = document.getElementById("stage");
const screen = document.getElementById("scene");
const fuse = document.getElementById("fuse");

let playing = null;

export async function ended() {
  while (playing) await new Promise((resolve) => stage.addEventListener("uncovered", resolve, { once: true }));
}

stage.addEventListener("click", skip);

// `from` joins it that many milliseconds in. A look has a burning fuse, and cannot be skipped.
export function play(holder, { from = 0, isLook = false, onEnd } = {}) {
  stop();
  const scenes = [...holder.querySelectorAll("template")];
  const lengths = scenes.map((scene) => scene.dataset.seconds * 1000);
  if (!scenes.length) return;
  const began = performance.now() - from;
  const whole = lengths.reduce((sum, length) => sum + length);
  playing = { isLook, onEnd };
  stage.hidden = false;
  stage.classList.toggle("is-look", isLook);
  screen.replaceChildren();
  fuse.animate({ scale: ["1 1", "0 1"] }, { duration: whole, delay: -from, fill: "both" });

  // By the clock, so that a busy or sleeping device does not stretch it.
  function next() {
    let left = began - performance.now();
    for (const [number, scene] of scenes.entries()) {
      left += lengths[number];
      if (left <= 0) continue;
      if (playing.scene !== scene) show(scene);
      Object.assign(playing, { scene, timer: setTimeout(next, left) });
      return;
    }
    finish();
  }
  next();
}

function show(scene) {
  const before = cardsShowing(screen);
  screen.replaceChildren(scene.content.cloneNode(true));
  document.getElementById("caption").textContent = scene.dataset.caption;
  if (scene.dataset.shout) shout(scene.dataset.shout);
  animate(screen, before, { flight: FLIGHT });
}

// A look's last scene stays up until the server has ended it.
function finish() {
  const { isLook, onEnd } = playing;
  if (!isLook) stop();
  onEnd?.();
}

function skip() {
  if (!playing || playing.isLook) return;
  document.querySelector(".shout")?.remove();
  finish();
}

export function stop() {
  if (!playing) return;
  clearTimeout(playing.timer);
  playing = null;
  const boxes = [...stage.children].map((part) => part.getBoundingClientRect());
  stage.hidden = true;
  for (const card of document.querySelectorAll(".flying")) card.remove();
  stage.dispatchEvent(new CustomEvent("uncovered", { bubbles: true, detail: { boxes } }));
}
