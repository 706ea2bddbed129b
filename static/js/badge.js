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

function update() {
  showTurns();
  clearTray().catch(() => {}); // a browser may have no tray
}

document.addEventListener("morphed", update);
document.addEventListener("visibilitychange", update);
update();
