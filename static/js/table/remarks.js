// While the talk is out of sight, a new message shows for a moment under the felt.

import { flash } from "../flash.js";
import { isOpen } from "./sheet.js";

const LONGEST = 70; // letters
const spoken = new Set();

// It would lie over the words of a playback, or distract from a count, so it waits for those.
function speak() {
  if (document.querySelector("#stage:not([hidden]), .seconds")) return;
  const fresh = [...document.querySelectorAll("#said [data-new]")].filter((line) => !spoken.has(line.id));
  for (const line of fresh) spoken.add(line.id);
  const text = fresh.at(-1)?.querySelector(".said")?.textContent;
  if (!text || isOpen()) return;
  const letters = [...text];
  const cut = letters.slice(0, LONGEST).join("") + (letters.length > LONGEST ? "…" : "");
  flash(`${isolated(fresh.at(-1).querySelector("bdi").textContent)}: ${isolated(cut)}`);
  document.getElementById("menu").toggleAttribute("data-unread", true);
}

const isolated = (text) => `\u2068${text}\u2069`;

for (const moment of ["morphed", "uncovered"]) document.addEventListener(moment, () => setTimeout(speak));
addEventListener("load", speak); // by then any playback has begun
