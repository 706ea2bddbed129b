// The sheet behind the table's one button. On a small screen it covers the felt.

const menu = document.getElementById("menu");
const sheet = document.getElementById("sheet");
const recent = document.getElementById("recent");
const notes = document.querySelector(".room > .notes");
let copied;

export const isOpen = () => sheet.offsetWidth > 0;

export function coversFelt() {
  const felt = document.querySelector(".screen:not([hidden]) .felt");
  return Boolean(felt) && isOpen() && sheet.getBoundingClientRect().left < felt.getBoundingClientRect().right - 1;
}

export function uncoverFelt() {
  if (coversFelt()) setOpen(false);
}

function setOpen(open) {
  if (!open && sheet.contains(document.activeElement)) menu.focus();
  menu.setAttribute("aria-expanded", open);
  if (open) menu.removeAttribute("data-unread");
}

// The log is pushed inside #table, which the sheet is not part of.
function copyLog() {
  const log = document.getElementById("log");
  if (!recent || !log || log.innerHTML === copied) return;
  copied = log.innerHTML;
  recent.replaceChildren(...log.cloneNode(true).childNodes);
  for (const part of recent.querySelectorAll("[id]")) part.removeAttribute("id");
}

menu.addEventListener("click", () => setOpen(!isOpen()));
addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
// Whoever plays on, or picks a move of the replay, wants to see the cards.
document.addEventListener("click", ({ target }) => {
  if (target.closest(".bar, .steps, .asides, a[href^='?at=']")) uncoverFelt();
});
document.addEventListener("focusin", ({ target }) => target.closest(".felt") && uncoverFelt());
document.addEventListener("morphed", copyLog);
copyLog();

// What the site said on arrival gives its room back once the table has changed.
document.addEventListener("shown", () => document.querySelector(".table.screen") && notes.replaceChildren());

// A moderator's ruling must be read, unless a count is running.
const hasRuling = sheet.querySelector(".recap > .loud") && !document.querySelector("[data-look], .seconds");
if (location.hash === "#sheet" || hasRuling) setOpen(true);
