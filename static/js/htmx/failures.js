// What becomes of every htmx request that fails. A GET, or any request from inside a [data-retry],
// is sent again until it is answered. Any other may have been carried out, and the player is told so.

import { flash } from "../flash.js";

const FIRST_RETRY = 500;
const MAX_RETRY = 8000;
const RETRYING = "No answer from the site. Trying again…";
const UNSURE = "No answer from the site, so that may not have gone through. Look, and try again.";

const retries = new WeakMap(); // by element: how many in a row, and the timer of the next

document.addEventListener("refused", ({ detail }) => flash(detail.why));
document.addEventListener("htmx:beforeSend", ({ detail }) => {
  clearTimeout(retries.get(detail.elt)?.timer); // a newer request takes its place
});
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.status < 500 && retries.delete(detail.elt)) flash("");
});
document.addEventListener("htmx:sendError", unanswered);
document.addEventListener("htmx:timeout", unanswered);
document.addEventListener("htmx:responseError", (event) => {
  const { status } = event.detail.xhr;
  if (status >= 500) unanswered(event);
  else if (status === 401) signInAgain();
  else flash("The site refused that, and nothing was changed. Reload the page, and try again.");
});

function unanswered({ detail: { elt, requestConfig } }) {
  const { verb, path, formData } = requestConfig;
  if (verb !== "get" && !elt.closest("[data-retry]")) return flash(UNSURE);
  flash(RETRYING);
  const count = retries.get(elt)?.count ?? 0;
  const again = () => htmx.ajax(verb, path, { source: elt, values: formData });
  const timer = setTimeout(again, Math.min(FIRST_RETRY * 2 ** count, MAX_RETRY));
  retries.set(elt, { count: count + 1, timer });
}

function signInAgain() {
  const next = new URLSearchParams({ next: location.pathname });
  location.assign(`${document.querySelector("meta[name=site]").dataset.signIn}?${next}`);
}
