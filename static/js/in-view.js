// Loading a page counts as seeing what is on it, so a hidden one waits until it is shown.

export function whenInView(act) {
  if (document.hidden) document.addEventListener("visibilitychange", act, { once: true });
  else act();
}
