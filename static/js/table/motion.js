// Cards in flight. The felt is already redrawn, and takes input, while these copies travel.

import { bugle, tap } from "./sound.js";

const QUICK = 220;
const SLOW = 520;
const SHOUT = 900;
const PILES = "[data-pile], [data-place]"; // the table's own, and a scene's
const words = document.querySelector("meta[name=words]").dataset;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const keyOf = (pile) => pile.dataset.pile ?? pile.dataset.place;
const find = (root, key) => [...root.querySelectorAll(PILES)].find((pile) => keyOf(pile) === key);
// Where a copy of a card must be to lie on this pile. Piles differ in size.
const placeOf = (pile, copy) => {
  const { x, y, width } = pile.getBoundingClientRect();
  return { translate: `${x}px ${y}px`, scale: width / Number.parseFloat(copy.style.width), opacity: 1 };
};

// Call this before the felt is redrawn, and give the result to `animate`.
export function cardsShowing(root) {
  const cards = [...root.querySelectorAll(`:is(${PILES}) .card`)];
  return new Map(cards.map((card) => [keyOf(card.closest(PILES)), card.cloneNode(true)]));
}

// `flight` is how long an ordinary card takes. `sent` skips the one that has left the hand already.
export function animate(root, before, { start = 0, flight = QUICK, sent = false } = {}) {
  if (document.hidden || !root.querySelector(".felt")?.offsetWidth) return;
  let delay = start;
  let wasSlow = false;
  for (const motion of root.querySelectorAll(".motions > div")) {
    const { source, target } = motion.dataset;
    if (sent && source === "hand") continue;
    const slow = "slow" in motion.dataset;
    const duration = slow ? SLOW : source === "hand" ? flight : QUICK;
    if (wasSlow && !slow) delay += SLOW; // a card is lifted once the winding back has been seen
    if (target !== "hand") tap(delay + duration);
    if (!stillness.matches) {
      fly(root, motion, { delay, duration, easing: "ease-in-out" });
      if (!slow) holdBack(root, target, before, delay + duration);
    }
    delay += slow ? SLOW / 3 : duration * 0.6;
    wasSlow = slow;
  }
}

// `kind` is "call" or "out".
export function shout(kind) {
  const backdrop = Object.assign(document.createElement("div"), { className: `shout ${kind}` });
  backdrop.setAttribute("aria-hidden", "true");
  backdrop.append(Object.assign(document.createElement("span"), { className: "stamp", textContent: words[kind] }));
  document.body.append(backdrop);
  setTimeout(() => backdrop.remove(), SHOUT);
  bugle(kind);
  return SHOUT * 0.7;
}

export function liftCopy(card, width) {
  const copy = Object.assign(document.createElement("div"), { className: "flying" });
  copy.style.width = `${width}px`;
  copy.append(card.cloneNode(true));
  document.body.append(copy);
  return copy;
}

// Send the card in hand to a pile before the server has answered. It lies there until `land` or `comeBack`.
export function send(card, pile, { atOnce }) {
  const copy = liftCopy(card, pile.getBoundingClientRect().width);
  const duration = atOnce || stillness.matches ? 0 : QUICK;
  const path = [card.closest(PILES), pile].map((end) => placeOf(end, copy));
  const flight = copy.animate(path, { duration, fill: "both", easing: "ease-out" });
  const emptyHand = card.animate({ opacity: [0, 0] }, { fill: "both" });
  tap(duration);
  return {
    land() {
      emptyHand.cancel();
      pile.querySelector(".card")?.animate({ opacity: [0, 0] }, Math.max(duration - flight.currentTime, 0));
      flight.finished.then(() => copy.remove());
    },
    comeBack() {
      flight.reverse();
      flight.finished.then(() => {
        copy.remove();
        emptyHand.cancel();
      });
    },
  };
}

// A pile goes on showing its old card until the new one lands.
function holdBack(root, key, before, duration) {
  const pile = find(root, key);
  const card = pile?.querySelector(".card");
  card?.animate({ opacity: [0, 0] }, duration);
  if (!card || key === "hand" || !before.has(key)) return;
  const copy = liftCopy(before.get(key), pile.getBoundingClientRect().width);
  Object.assign(copy.style, placeOf(pile, copy));
  copy.classList.add("beneath");
  setTimeout(() => copy.remove(), duration);
}

function fly(root, motion, timing) {
  // A wound-back card may come from a table pile that is gone.
  const source = find(root, motion.dataset.source) ?? root.querySelector(".piles .new");
  const target = find(root, motion.dataset.target);
  if (!source || !target) return;
  const copy = liftCopy(motion.firstElementChild, target.getBoundingClientRect().width);
  copy.style.opacity = 0;
  const path = [source, target].map((end) => placeOf(end, copy));
  copy.animate(path, timing).finished.finally(() => copy.remove());
}
