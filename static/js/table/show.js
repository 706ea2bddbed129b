// What goes with each swap of the table: focus, the title, announcements, motion and playback.

import { announce } from "./announce.js";
import { followLook } from "./look.js";
import { animate, cardsShowing, send, shout } from "./motion.js";
import { bugle } from "./sound.js";
import * as stage from "./stage.js";

export const table = document.getElementById("table");
export const versionShown = () => Number(table.dataset.shown ?? table.dataset.version);
// Nothing may cover the felt while a look or a card's count is running.
export const isPressed = () => Boolean(table.querySelector("[data-look], .my-turn [data-countdown]"));

const news = () => [...table.querySelectorAll(".log li[id]")];
const prompt = () => document.getElementById("prompt").textContent;

let was;
let sent = null; // the card that is on its way to the server

export function sendCard(spot) {
  const card = table.querySelector("#hand .card");
  sent = card && send(card, spot.closest(".pile"), { atOnce: "dropped" in spot.dataset });
}

export function takeCardBack() {
  sent?.comeBack();
  sent = null;
}

table.addEventListener("morphing", () => {
  was = {
    news: new Set(news().map((line) => line.id)),
    prompt: prompt(),
    version: versionShown(),
    pressed: isPressed(),
    status: table.dataset.status,
    cards: cardsShowing(table),
    hadFocus: table.contains(document.activeElement),
    looking: Boolean(table.querySelector(".look")),
  };
});

table.addEventListener("morphed", () => {
  const looking = followLook(table);
  // The button that had the focus is gone, so it goes to where the next choice starts.
  if (was.hadFocus && !table.contains(document.activeElement)) {
    const start = table.querySelector(looking ? "#stand" : "#look-list") ?? table.querySelector("#hand");
    start?.focus({ preventScroll: true });
  }
  if (hasJustBegunToCount()) table.querySelector("#board").scrollIntoView({ block: "nearest" });
  if (table.dataset.title) document.title = `${table.dataset.title} · Zouave`;

  const lines = news().filter((line) => !was.news.has(line.id));
  const told = lines.reverse().map((line) => line.querySelector(".told").textContent.trim());
  announce([...told, prompt() === was.prompt ? "" : prompt()].join(" "));

  if (versionShown() > was.version && !looking) showPlay(lines);
  table.dispatchEvent(new CustomEvent("shown", { bubbles: true, detail: { watched: was.looking } }));
});

// No clock may run for a player off the screen, unless they are busy typing.
function hasJustBegunToCount() {
  const hasBegun = was.status === "waiting" && table.dataset.status === "playing";
  return hasBegun || (isPressed() && !was.pressed && !document.activeElement.matches("input"));
}

function showPlay(lines) {
  const landed = sent;
  sent?.land();
  sent = null;
  if (!landed) stage.stop();
  if (document.hidden) return;
  const call = table.querySelector(".call-scenes");
  if (call && !table.querySelector(".hand.mine .card")) return stage.play(call, { onEnd: celebrate });
  const loud = lines.find((line) => line.dataset.shout)?.dataset.shout;
  const start = loud && table.dataset.status === "playing" ? shout(loud) : 0;
  if (!was.looking) animate(table, was.cards, { start, sent: Boolean(landed) });
  celebrate();
}

export function celebrate() {
  const ending = table.querySelector(".ending");
  for (const animation of ending?.getAnimations({ subtree: true }) ?? []) animation.currentTime = 0;
  bugle(ending?.dataset.fate);
}

followLook(table);
