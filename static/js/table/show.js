// What goes with each swap of the table: focus, the title, announcements and motion.

import { announce } from "./announce.js";
import { animate, cardsShowing, shout } from "./motion.js";

export const table = document.getElementById("table");

const news = () => [...table.querySelectorAll(".log li[id]")];
const prompt = () => document.getElementById("prompt").textContent;

let was;

table.addEventListener("morphing", () => {
  was = {
    news: new Set(news().map((line) => line.id)),
    prompt: prompt(),
    version: Number(table.dataset.version),
    cards: cardsShowing(table),
    hadFocus: table.contains(document.activeElement),
  };
});

table.addEventListener("morphed", () => {
  // The button that had the focus is gone. The hand is where the next choice starts.
  if (was.hadFocus && !table.contains(document.activeElement)) {
    document.getElementById("hand")?.focus({ preventScroll: true });
  }
  if (table.dataset.title) document.title = `${table.dataset.title} · Zouave`;

  const lines = news().filter((line) => !was.news.has(line.id));
  const told = lines.reverse().map((line) => line.querySelector(".told").textContent.trim());
  announce([...told, prompt() === was.prompt ? "" : prompt()].join(" "));

  const called = lines.some((line) => "call" in line.dataset) && !document.hidden;
  if (Number(table.dataset.version) > was.version) animate(table, was.cards, called ? shout() : 0);
  table.dispatchEvent(new CustomEvent("shown", { bubbles: true }));
});
