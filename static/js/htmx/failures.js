// What becomes of every htmx request that fails. A GET, or any request from inside a [data-retry],
// is sent again until it is answered. Any other may have been carried out, and the player is told so.
// A placement and a call are retried, since they name their version. Lift and Watch are not, since
// they would start a count when the player may have gone.

import { flash, unflash } from "../flash.js";

const FIRST_RETRY = 500;
const MAX_RETRY = 8000;
const words = document.querySelector("meta[name=words]").dataset;

const retries = new WeakMap(); // by element: how many in a row, and the timer of the next
const unasked = new WeakSet(); // requests

// For what a page sends by itself. The player tapped nothing, so they are not told if it fails.
export function sendUnasked(send) {
  const note = ({ detail }) => unasked.add(detail.xhr);
  document.addEventListener("htmx:beforeSend", note);
  send();
  document.removeEventListener("htmx:beforeSend", note);
}

document.addEventListener("refused", ({ detail }) => flash(detail.why));
document.addEventListener("htmx:beforeSend", ({ detail }) => {
  clearTimeout(retries.get(detail.elt)?.timer); // a newer request takes its place
  if (detail.requestConfig.triggeringEvent?.submitter) retries.delete(detail.elt);
});
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.status < 500 && retries.delete(detail.elt)) flash("");
});
document.addEventListener("morphed", ({ target }) => target.id === "table" && unflash(words.unsure));
document.addEventListener("htmx:sendError", unanswered);
document.addEventListener("htmx:timeout", unanswered);
document.addEventListener("htmx:responseError", (event) => {
  const { status } = event.detail.xhr;
  if (status >= 500) unanswered(event);
  else if (status === 401) signInAgain();
  else if (wasAskedFor(event.detail)) flash(words.rejected);
});

// A page also fetches its own parts afresh, when its socket says so.
function wasAskedFor({ xhr, requestConfig: { verb, triggeringEvent } }) {
  return verb === "get" ? Boolean(triggeringEvent?.isTrusted) : !unasked.has(xhr);
}

function unanswered({ detail: { elt, requestConfig, xhr } }) {
  if (unasked.has(xhr)) return;
  const { verb, path, formData, triggeringEvent } = requestConfig;
  const isMarked = (triggeringEvent?.submitter ?? elt).closest("[data-retry]");
  if (verb !== "get" && !isMarked && !retries.has(elt)) return flash(words.unsure);
  flash(words.retrying);
  const count = retries.get(elt)?.count ?? 0;
  // If it fails again, that comes back here as an event.
  const again = () => htmx.ajax(verb, path, { source: elt, values: formData }).catch(() => {});
  const timer = setTimeout(again, Math.min(FIRST_RETRY * 2 ** count, MAX_RETRY));
  retries.set(elt, { count: count + 1, timer });
}

function signInAgain() {
  const next = new URLSearchParams({ next: location.pathname });
  location.assign(`${document.querySelector("meta[name=site]").dataset.signIn}?${next}`);
}
