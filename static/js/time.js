// Times in the viewer's own zone, and the server's clock in place of the device's.

let offset = Date.parse(document.querySelector("meta[name=site]").dataset.now) - Date.now() || 0;

export function tellTimeZone() {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https and Safari 18
  document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}; path=/; samesite=lax`;
}

export function setServerTime(milliseconds) {
  offset = milliseconds - Date.now();
}

export function millisecondsUntil(isoTime) {
  return Date.parse(isoTime) - Date.now() - offset;
}

export function showLocalTimes(within) {
  for (const time of within.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, {
      weekday: "short",
      day: "numeric",
      month: "short",
      hour: "numeric",
      minute: "2-digit",
      second: time.dataset.local === "seconds" ? "2-digit" : undefined,
    });
  }
}
