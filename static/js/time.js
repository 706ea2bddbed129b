// Times in the viewer's own zone, and the server's clock in place of the device's.

const ZONE_KEPT_FOR = 90 * 24 * 3600; // seconds; as long as a sign-in

let offset = Date.parse(document.querySelector("meta[name=site]").dataset.now) - Date.now() || 0;

export function tellTimeZone() {
  const cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone}`;
  const isSet = () => document.cookie.split("; ").includes(cookie);
  const wasSet = isSet();
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https and Safari 18
  document.cookie = `${cookie}; path=/; samesite=lax; max-age=${ZONE_KEPT_FOR}`;
  // This page was drawn before the site knew, so it may offer another date's deal as today's.
  const offered = document.querySelector("[data-today]")?.dataset.today;
  const isToday = new Date(`${offered}T12:00`).toDateString() === new Date(Date.now() + offset).toDateString();
  if (offered && !isToday && !wasSet && isSet()) location.reload();
}

export function setServerTime(milliseconds) {
  offset = milliseconds - Date.now();
}

export function millisecondsUntil(isoTime) {
  return Date.parse(isoTime) - Date.now() - offset;
}

// The page's language, as the reader's own country writes it if their browser says which that is.
const { lang } = document.documentElement;
const locale = navigator.languages.find((own) => own.split("-")[0] === lang) ?? (lang === "en" ? "en-GB" : lang);

export function showLocalTimes(within) {
  for (const time of within.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(locale, {
      weekday: "short",
      day: "numeric",
      month: "short",
      hour: "numeric",
      minute: "2-digit",
      second: time.dataset.local === "seconds" ? "2-digit" : undefined,
    });
  }
}
