// An installed site's icon shows how many turns wait, where the browser can. A push sets it too.

function showTurns() {
  const turns = document.querySelector("[data-turns]")?.dataset.turns;
  if (turns) navigator.setAppBadge?.(Number(turns)).catch(() => {}); // it may not be allowed
}

document.addEventListener("morphed", showTurns);
showTurns();
