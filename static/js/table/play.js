// Acting at a table: a real one, or a lesson's. The server decides everything.

import { millisecondsUntil } from "../time.js";
import { sendCard, table, takeCardBack } from "./show.js";

export const form = document.getElementById("play");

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

// htmx sends the button that was last clicked or focused, which need not be the one that submitted.
form.addEventListener("htmx:configRequest", ({ detail }) => {
  const button = detail.triggeringEvent?.submitter;
  if (button?.name) detail.parameters[button.name] = button.value;
});

form.addEventListener("htmx:beforeSend", ({ detail }) => {
  const button = detail.requestConfig.triggeringEvent?.submitter;
  if (!button?.matches(".spot")) return;
  sendCard(button);
  // By then a reply that moved the table has been swapped in, and has taken the card.
  detail.xhr.addEventListener("loadend", () => button.isConnected && takeCardBack());
});

form.addEventListener("htmx:afterRequest", () => {
  for (const button of table.querySelectorAll(".taken")) button.classList.remove("taken");
});
