// What every page has: htmx's swap and its failures, local times, sharing, and the icon's badge.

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

// What a device shows of the site outside its pages: the icon's count of turns, and the pushes in
// its tray. A push sets both, and a page in view brings them up to date.

const isHome = location.pathname === "/"; // where signing out leads, too

function showTurns() {
  const turns = document.querySelector("[data-turns]")?.dataset.turns ?? (isHome ? "0" : "");
  if (turns) navigator.setAppBadge?.(Number(turns)).catch(() => {}); // it may not be allowed
}

// Home shows all that a push can tell of. A table shows its own, and its other deals'.
async function clearTray() {
  if (document.hidden) return;
  const shown = [location, ...document.querySelectorAll("#table [data-deal] a, #table a[data-deal]")];
  const worker = await navigator.serviceWorker?.getRegistration();
  for (const push of (await worker?.getNotifications?.()) ?? []) {
    if (isHome || shown.some(({ pathname }) => pathname === push.data)) push.close();
  }
}

function updateDevice() {
  showTurns();
  clearTray().catch(() => {}); // a browser may have no tray
}

document.addEventListener("morphed", updateDevice);
document.addEventListener("visibilitychange", updateDevice);
updateDevice();
