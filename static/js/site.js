// What every page has: local times, sharing, and a word when a request fails.

import { flash } from "./flash.js";
import "./morph.js";
import { showLocalTimes } from "./time.js";

const DOUBLE_TAP = 1000;

showLocalTimes(document);

document.addEventListener("refused", (event) => flash(event.detail.why));
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => flash("No answer from the site. Try again."));
}
document.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.xhr.status === 403) flash("This page has expired. Reload it, and try again.");
  else flash("The site could not do that, and nothing was changed. Try again in a moment.");
});

// A double tap sends a plain form once.
const sentAt = new WeakMap();
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || !event.submitter) return;
  if (Date.now() - (sentAt.get(event.submitter) ?? 0) < DOUBLE_TAP) event.preventDefault();
  else sentAt.set(event.submitter, Date.now());
});

document.addEventListener("click", async ({ target }) => {
  const { share: url, shareText: text } = target.closest("[data-share]")?.dataset ?? {};
  if (!url) return;
  if (navigator.share) {
    await navigator.share({ text, url }).catch(() => {}); // they changed their mind
  } else if (navigator.clipboard) {
    await navigator.clipboard.writeText(`${text} ${url}`);
    flash("Copied. Paste it into a message.");
  } else {
    prompt("Copy this, and paste it into a message:", `${text} ${url}`); // plain http has neither
  }
});
