// Turning push on for this device.

import { flash } from "./flash.js";

const words = document.querySelector("meta[name=words]").dataset;
const offer = document.getElementById("push");
let isPending = false; // a second subscription would end the one that the first is sending

function show(state) {
  for (const part of document.querySelectorAll("[data-push]")) part.hidden = part.dataset.push !== state;
  for (const part of document.querySelectorAll("[data-until-push]")) part.hidden = state === "on";
}

function obstacle() {
  if (!isSecureContext) return "insecure";
  // Only Safari on an iPhone or iPad has `standalone`, and no push until it is true.
  if (!("PushManager" in window)) return navigator.standalone === false ? "install" : "unable";
  return Notification.permission === "denied" ? "blocked" : null;
}

async function subscribe() {
  await navigator.serviceWorker.register(offer.dataset.worker);
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old subscription may be another player's, or for another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: offer.dataset.key };
  const { endpoint, keys } = (await pushManager.subscribe(options)).toJSON();

  const body = new URLSearchParams([...new FormData(offer), ...Object.entries({ endpoint, ...keys })]);
  const reply = await fetch(offer.action, { method: "POST", body });
  if (reply.status !== 204) return flash(reply.status === 400 ? await reply.text() : words.pushFailed);
  show("on");
}

async function turnOn(event) {
  event.preventDefault();
  if ((await Notification.requestPermission()) !== "granted") return show(obstacle() ?? "off");
  if (isPending) return;
  isPending = true;
  event.submitter?.setAttribute("aria-busy", "true");
  await subscribe().catch(() => flash(words.pushFailed));
  event.submitter?.removeAttribute("aria-busy");
  isPending = false;
}

offer.addEventListener("submit", turnOn);
show(obstacle() ?? "off");
