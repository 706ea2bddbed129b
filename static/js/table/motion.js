// Cards in flight. The table is already redrawn, and takes input, while these copies travel.

const QUICK = 220;
const SLOW = 520;
const SHOUT = 900;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const pile = (root, key) => root.querySelector(`[data-pile="${key}"]`);

// Ask before the table is redrawn, for `animate`.
export function cardsShowing(root) {
  const cards = [...root.querySelectorAll("[data-pile] .card")];
  return new Map(cards.map((card) => [card.closest("[data-pile]").dataset.pile, card.cloneNode(true)]));
}

export function animate(root, before, start = 0) {
  if (stillness.matches || document.hidden) return;
  let delay = start;
  for (const motion of root.querySelectorAll("#motions > div")) {
    const slow = "slow" in motion.dataset;
    fly(root, motion, { delay, duration: slow ? SLOW : QUICK, easing: "ease-in-out" });
    if (!slow) holdBack(root, motion.dataset.target, before, delay + QUICK);
    delay += slow ? SLOW / 3 : QUICK / 3;
  }
}

export function shout() {
  const veil = Object.assign(document.createElement("div"), { className: "shout" });
  veil.setAttribute("aria-hidden", "true");
  veil.append(Object.assign(document.createElement("span"), { className: "stamp", textContent: "ZOUAVE!" }));
  document.body.append(veil);
  setTimeout(() => veil.remove(), SHOUT);
  return SHOUT * 0.7;
}

export function liftCopy(card, width) {
  const copy = Object.assign(document.createElement("div"), { className: "flying" });
  copy.style.width = `${width}px`;
  copy.append(card.cloneNode(true));
  document.body.append(copy);
  return copy;
}

// A pile goes on showing its old card until the new one lands.
function holdBack(root, key, before, duration) {
  const card = pile(root, key)?.querySelector(".card");
  card?.animate({ opacity: [0, 0] }, duration);
  if (!card || key === "hand" || !before.has(key)) return;
  const { x, y, width } = pile(root, key).getBoundingClientRect();
  const copy = liftCopy(before.get(key), width);
  Object.assign(copy.style, { translate: `${x}px ${y}px`, zIndex: 0 });
  setTimeout(() => copy.remove(), duration);
}

function fly(root, motion, timing) {
  // A wound-back card may come from a table pile that is gone.
  const source = pile(root, motion.dataset.source) ?? root.querySelector(".piles .new");
  const target = pile(root, motion.dataset.target);
  if (!source || !target) return;
  const [from, to] = [source, target].map((element) => element.getBoundingClientRect());
  const copy = liftCopy(motion.firstElementChild, to.width);
  copy.style.opacity = 0;
  const path = [from, to].map(({ x, y }) => ({ translate: `${x}px ${y}px`, opacity: 1 }));
  copy.animate(path, timing).finished.finally(() => copy.remove());
}
