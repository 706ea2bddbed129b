// What every page has: htmx's swap and its failures, local times, and sharing.

import "./badge.js";
import "./htmx/failures.js";
import "./htmx/morph.js";
import { flash } from "./flash.js";
import { showLocalTimes, tellTimeZone } from "./time.js";

const words = document.querySelector("meta[name=words]").dataset;

tellTimeZone();
showLocalTimes(document);
document.addEventListener("morphed", ({ target }) => showLocalTimes(target));

document.addEventListener("click", ({ target }) => {
  const { share: url, shareText: text } = target.closest("[data-share]")?.dataset ?? {};
  if (url) share(text, url);
});
// A result's link is made by the tap that shares it, so it comes with the reply.
document.addEventListener("share", ({ detail }) => share(detail.text, detail.url));

// A browser can refuse the share sheet and the clipboard, and plain http has neither.
async function share(text, url) {
  try {
    return await navigator.share({ text, url });
  } catch ({ name }) {
    if (["AbortError", "InvalidStateError"].includes(name)) return; // they closed it, or it is open
  }
  try {
    await navigator.clipboard.writeText(`${text} ${url}`);
    flash(words.copied);
  } catch {
    prompt(words.copyThis, `${text} ${url}`);
  }
}
