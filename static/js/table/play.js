// Acting at a table: a real one, or a lesson's. The server decides everything.

import { parse } from "../morph.js";
import { millisecondsUntil } from "../time.js";
import { allowDragging } from "./drag.js";
import { allowShortcuts } from "./keys.js";
import { show, table } from "./show.js";
import { ignoreSecondTaps } from "./taps.js";

const form = document.getElementById("play");

ignoreSecondTaps(table);
allowDragging(table);
allowShortcuts(table);

// A table without a revision, as in a lesson, is always the newest.
export function showIfNewer(fresh) {
  if (!(Number(fresh.dataset.revision) <= Number(table.dataset.revision))) show(fresh);
}

table.addEventListener("click", (event) => {
  const button = event.target.closest("button[name]");
  if (button?.form !== form) return;
  button.classList.add("taken");
  // During a live table's pause the tap is kept, and sent when everyone has had their moment.
  const wait = millisecondsUntil(button.dataset.notBefore);
  if (wait > 0) {
    event.preventDefault();
    const version = table.dataset.version;
    setTimeout(() => table.dataset.version === version && button.click(), wait + 20);
  }
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  table.querySelectorAll(".taken").forEach((button) => button.classList.remove("taken"));
  if (!detail.successful) return;
  const fresh = parse(detail.xhr.responseText).getElementById("table");
  if (fresh) showIfNewer(fresh);
  else location.assign(detail.xhr.responseURL); // to sign in again
});
