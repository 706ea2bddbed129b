// What goes with each swap of the table: focus, the title, announcements, motion and playback.

import { announce } from "./announce.js";
import { followLook, runOn, showPause } from "./look.js";
import { animate, cardsShowing, send, shout } from "./motion.js";
import { coversFelt, uncoverFelt } from "./sheet.js";
import { bugle } from "./sound.js";
import * as stage from "./stage.js";

export const table = document.getElementById("table");
export const versionShown = () => Number(table.dataset.shown ?? table.dataset.version);
// Nothing may cover the felt while a look or a card's count is running.
export const isPressed = () => Boolean(table.querySelector("[data-look], .seconds, .my-turn [data-countdown]"));

// Where the keyboard should be, the likeliest first.
const NEXT_STEPS = [
  ".result .primary",
  ".result .button",
  ".look:not([data-look]) .turn",
  "#table .step",
  "#onward .step",
  ".mine #held",
  "#commentary",
];
const ANSWERED = `answered:${location.pathname}`;

const news = () => [...table.querySelectorAll("#log li[id]")];
const prompt = () => document.getElementById("prompt").textContent;
const answer = () => document.getElementById("answer");
const told = (line) => line.getAttribute(`data-to-${table.dataset.seat}`) ?? line.querySelector(".told").textContent.trim();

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
    answer: answer()?.dataset.turn,
    version: versionShown(),
    pressed: isPressed(),
    cards: cardsShowing(table),
    hadFocus: Boolean(document.activeElement.closest("#table, #onward")),
    looking: Boolean(table.querySelector(".look")),
  };
});

table.addEventListener("morphed", () => {
  const looking = followLook(table);
  // No clock may run for a player behind the sheet, unless they are busy typing.
  if (isPressed() && !was.pressed && !document.activeElement.matches("input:not([type=checkbox])")) uncoverFelt();
  if (table.dataset.title) document.title = `${table.dataset.title} · Zouave`;

  const lines = news().filter((line) => !was.news.has(line.id));
  const isAnswered = answer() && answer().dataset.turn !== was.answer;
  const happened = [...lines.reverse(), ...(isAnswered ? [answer()] : [])].map(told).join(" ");
  const isPromptNew = prompt() !== was.prompt && !happened.includes(prompt()); // a result is in both
  announce(isPromptNew ? `${happened} ${prompt()}` : happened);

  if (versionShown() > was.version && !looking) showPlay(lines);
  if (isAnswered) playAnswer();
  if (was.looking && !looking) runOn(table);
  showPause();
  if (was.hadFocus) keepFocus();
  table.dispatchEvent(new CustomEvent("shown", { bubbles: true, detail: { watched: was.looking } }));
});

document.addEventListener("uncovered", ({ target }) => target.contains(document.activeElement) && keepFocus());

// The step to the next game is fetched apart from the table, and can change under the focus.
let onwardHadFocus = false;
document.addEventListener("morphing", ({ target }) => {
  onwardHadFocus = target.id === "onward" && target.contains(document.activeElement);
});
document.addEventListener("morphed", () => onwardHadFocus && keepFocus());

// The focus moves on when its control has gone, or when it was only waiting for one.
async function keepFocus() {
  if (!table.offsetWidth) await stage.ended(); // an ending waits behind its last scenes
  const focused = document.activeElement;
  if ((focused.offsetWidth && !focused.matches("body, #commentary, #held")) || coversFelt()) return;
  const steps = NEXT_STEPS.flatMap((step) => [...document.querySelectorAll(step)]);
  steps.find((step) => step.offsetWidth && !step.disabled)?.focus({ preventScroll: true });
}

function showPlay(lines) {
  const landed = sent;
  sent?.land();
  sent = null;
  if (!landed) stage.stop();
  if (document.hidden || coversFelt()) return;
  const call = table.querySelector(".call-scenes");
  if (call && !table.querySelector(".hand.mine .card")) return stage.play(call, { onEnd: celebrate });
  const loud = lines.find((line) => line.dataset.shout)?.dataset.shout;
  const start = loud && table.dataset.status === "playing" ? shout(loud) : 0;
  if (!was.looking) animate(table, was.cards, { start, sent: Boolean(landed) });
  if (!answer()?.querySelector("template")) celebrate();
}

// It is played once, and only while no count is running. Its words stay under the felt.
function playAnswer() {
  const turn = answer()?.querySelector("template") && answer().dataset.turn;
  if (!turn || document.hidden || isPressed() || sessionStorage.getItem(ANSWERED) === turn) return;
  sessionStorage.setItem(ANSWERED, turn);
  stage.play(answer(), { onEnd: celebrate });
}

export function celebrate() {
  const ending = table.querySelector(".ending");
  for (const animation of ending?.getAnimations({ subtree: true }) ?? []) animation.currentTime = 0;
  bugle(ending?.dataset.fate);
}

followLook(table);
if (table.dataset.status === "playing") playAnswer();
document.addEventListener("visibilitychange", () => table.dataset.status === "playing" && playAnswer());
