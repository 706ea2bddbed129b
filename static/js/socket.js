// A socket that comes back by itself: after a drop, a silent death, a sleep or a restart.

import { setServerTime } from "./time.js";

const PING_EVERY = 15000;
const PING_EVERY_HIDDEN = 120000;
const ANSWER_WITHIN = 5000;
const MAX_RETRY = 4000;
const OFFLINE_AFTER = 1000;
const GAVE_UP = 4000;
const TURNED_AWAY = [4401, 4403];
const { edition } = document.querySelector("meta[name=site]").dataset;
const words = document.querySelector("meta[name=words]").dataset;

// Loading a page counts as seeing what is on it, so one that a socket's news would load waits.
export function whenInView(act) {
  if (document.hidden) document.addEventListener("visibilitychange", act, { once: true });
  else act();
}

export function connect(path, { onMessage, onOpening, onPong }) {
  const banner = document.getElementById("offline");
  let socket, watchdog, retry, offline;
  let failures = 0;
  let pingedAt = 0;

  function open() {
    clearTimeout(retry);
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    onOpening?.();
    expectAnswer(2 * ANSWER_WITHIN);
    socket.onopen = sayIfVisible;
    socket.onmessage = ({ data }) => {
      clearTimeout(watchdog);
      clearTimeout(offline);
      watchdog = offline = null;
      failures = 0;
      banner.textContent = "";
      document.documentElement.dataset.connection = "live";
      if (!data.startsWith("pong ")) return onMessage(data);
      setServerTime(Number(data.slice(5)));
      onPong?.();
    };
    // A reload asks for a sign-in, says whose table this is, or brings an upgraded site's files.
    socket.onclose = ({ code }) => (TURNED_AWAY.includes(code) ? leave() : reopen());
  }

  function leave() {
    clearTimeout(watchdog);
    // If this tab is itself signing out, reloading at once would cancel that request.
    setTimeout(() => whenInView(() => location.reload()), 1000);
  }

  function reopen() {
    socket.onmessage = socket.onclose = null;
    socket.close(GAVE_UP);
    socket = null;
    clearTimeout(watchdog);
    watchdog = null;
    document.documentElement.dataset.connection = "lost";
    offline ??= setTimeout(() => (banner.textContent = words.offline), OFFLINE_AFTER);
    // Spread out, so that a restarted server is not met by every tab at once.
    const wait = Math.min(250 * 2 ** failures++, MAX_RETRY) * (0.5 + Math.random() / 2);
    retry = setTimeout(open, wait);
  }

  function expectAnswer(within) {
    watchdog ??= setTimeout(reopen, within);
  }

  function send(text) {
    if (socket?.readyState === WebSocket.OPEN) socket.send(text);
  }

  function sayIfVisible() {
    send(document.hidden ? "hidden" : `visible ${edition}`);
  }

  function check() {
    if (!socket) return open();
    pingedAt = Date.now();
    send("ping");
    expectAnswer(ANSWER_WITHIN);
  }

  setInterval(() => {
    if (!document.hidden || Date.now() - pingedAt > PING_EVERY_HIDDEN) check();
  }, PING_EVERY);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  document.addEventListener("visibilitychange", sayIfVisible);
  addEventListener("online", check);
  addEventListener("offline", () => socket && reopen());
  open();
  return { send, check };
}
