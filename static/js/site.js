// What every page has: htmx's swap and its failures, local times, and sharing.

import "./htmx/failures.js";
import "./htmx/morph.js";
import { flash } from "./flash.js";
import { showLocalTimes, tellTimeZone } from "./time.js";

tellTimeZone();
showLocalTimes(document);
document.addEventListener("morphed", ({ target }) => showLocalTimes(target));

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
