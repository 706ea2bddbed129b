// Putting a new table in place of the old one.

import { morph } from "../morph.js";
import { announce } from "./announce.js";
import { animate, cardsShowing, shout } from "./motion.js";

export const table = document.getElementById("table");

const news = () => [...table.querySelectorAll(".log li[id]")];
const prompt = () => document.getElementById("prompt").textContent;

export function show(fresh) {
  const known = new Set(news().map((line) => line.id));
  const was = { prompt: prompt(), version: Number(table.dataset.version), cards: cardsShowing() };
  const hadFocus = table.contains(document.activeElement);

  morph(table, fresh);

  // The button that had the focus is gone. The hand is where the next choice starts.
  if (hadFocus && !table.contains(document.activeElement)) {
    document.getElementById("hand")?.focus({ preventScroll: true });
  }
  if (table.dataset.title) document.title = `${table.dataset.title} · Zouave`;

  const lines = news().filter((line) => !known.has(line.id)).reverse();
  const told = lines.map((line) => line.querySelector(".told").textContent.trim());
  announce([...told, prompt() === was.prompt ? "" : prompt()].join(" "));

  const steps = Number(table.dataset.version) - was.version;
  const called = lines.some((line) => "call" in line.dataset) && !document.hidden;
  if (steps > 0) animate(was.cards, called ? shout() : 0);
  table.dispatchEvent(new CustomEvent("shown", { bubbles: true }));
}
