// A new stock remark is spoken on the felt. A typed message shows under it, if the talk is out of sight.

import { flash } from "../flash.js";
import { isOpen } from "./sheet.js";

const LONGEST = 70; // letters
const SHOWN_FOR = 6000;
const bubble = document.getElementById("bubble");
let fading;
let unspoken = null;
const spoken = new Set();

function listen() {
  const fresh = [...document.querySelectorAll("#said [data-new]")].filter((line) => !spoken.has(line.id));
  for (const line of fresh) spoken.add(line.id);
  unspoken = fresh.at(-1) ?? unspoken;
  setTimeout(speak);
}

// It would lie over the words of a playback, or distract from a count, so it waits for those.
function speak() {
  if (document.querySelector("#stage:not([hidden]), .seconds")) {
    bubble.hidden = true;
    return;
  }
  const line = unspoken;
  unspoken = null;
  const text = line?.querySelector(".said")?.textContent;
  if (!text) return;
  const portrait = line.querySelector("template");
  if (portrait) return showBubble(portrait.content, line.querySelector("bdi"), text);
  if (isOpen()) return;
  const letters = [...text];
  const cut = letters.slice(0, LONGEST).join("") + (letters.length > LONGEST ? "…" : "");
  flash(`${isolated(line.querySelector("bdi").textContent)}: ${isolated(cut)}`);
  document.getElementById("menu").toggleAttribute("data-unread", true);
}

function showBubble(portrait, name, text) {
  const words = Object.assign(document.createElement("q"), { textContent: text });
  bubble.replaceChildren(portrait.cloneNode(true), name.cloneNode(true), words);
  bubble.hidden = false;
  clearTimeout(fading);
  fading = setTimeout(() => (bubble.hidden = true), SHOWN_FOR);
}

const isolated = (text) => `\u2068${text}\u2069`;

for (const moment of ["morphed", "uncovered"]) document.addEventListener(moment, listen);
addEventListener("pointerdown", ({ target }) => {
  if (target.closest(".felt")) bubble.hidden = true;
});
addEventListener("load", listen); // by then any playback has begun
