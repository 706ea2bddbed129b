// The sheet behind the table's one button. On a small screen it covers the felt.

import { morph } from "../htmx/morph.js";

const TIME_TO_READ = 8; // seconds
const menu = document.getElementById("menu");
const sheet = document.getElementById("sheet");
const recent = document.getElementById("recent");
const notes = document.querySelector(".with-sheet > .notes");
let copied;
let backGesture;

export const isOpen = () => sheet?.offsetWidth > 0; // a shared screen has none

export function coversFelt() {
  const felt = document.querySelector(".in-window:not([hidden]) .felt");
  return Boolean(felt) && isOpen() && sheet.getBoundingClientRect().left < felt.getBoundingClientRect().right - 1;
}

export function uncoverFelt() {
  if (coversFelt()) setOpen(false);
}

function setOpen(open) {
  if (!open && sheet.contains(document.activeElement)) menu.focus();
  menu.setAttribute("aria-expanded", open);
  if (open) menu.removeAttribute("data-unread");
  // On Android, Back then closes the sheet, and does not leave the game.
  backGesture?.destroy();
  backGesture = open && window.CloseWatcher ? new window.CloseWatcher() : null;
  backGesture?.addEventListener("close", () => setOpen(false));
}

// The log is pushed inside #table, which the sheet is not part of.
function copyLog() {
  const log = document.getElementById("log");
  if (!recent || !log || log.innerHTML === copied) return;
  copied = log.innerHTML;
  const copy = Object.assign(log.cloneNode(true), { id: recent.id });
  for (const part of copy.querySelectorAll("[id]")) part.removeAttribute("id");
  morph(recent, copy);
}

// What the site said on arrival gives its room back when the table changes, once it has been read.
function clearNotesOnceRead() {
  let secondsInView = 0;
  const counting = setInterval(() => {
    if (!document.hidden && !coversFelt() && ++secondsInView === TIME_TO_READ) {
      clearInterval(counting);
      document.addEventListener("shown", () => document.querySelector(".table.in-window") && notes.replaceChildren());
    }
  }, 1000);
}

function listen() {
  menu.addEventListener("click", () => setOpen(!isOpen()));
  document.addEventListener("click", (event) => {
    if (!event.target.closest("#to-story")) return;
    event.preventDefault();
    setOpen(true);
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
  // Whoever plays on, or picks a move of the replay, wants to see the cards.
  document.addEventListener("click", ({ target }) => {
    if (target.closest(".bar, .steps, .asides, a[href^='?at=']")) uncoverFelt();
  });
  document.addEventListener("focusin", ({ target }) => target.closest(".felt") && uncoverFelt());
  document.addEventListener("morphed", copyLog);
  copyLog();

  // The deal folds the sheet away. The rest of a half-typed message would then be taken for shortcuts.
  document.addEventListener("morphed", () => {
    const box = document.activeElement;
    if (box.matches("#say input") && box.value && menu.offsetWidth) setOpen(true);
  });

  // An ending is not left behind an open sheet, unless its player is typing there.
  let wasOver = Boolean(document.getElementById("result"));
  document.addEventListener("morphed", () => {
    const isOver = Boolean(document.getElementById("result"));
    if (isOver && !wasOver && !document.querySelector("#say [name=text]")?.value) setOpen(false);
    wasOver = isOver;
  });

  if (notes.querySelector(".note")) clearNotesOnceRead();

  if (location.hash === "#sheet") {
    setOpen(true);
    history.replaceState(history.state, "", location.pathname + location.search);
  }
}

if (sheet) listen();
