// The packs show their lengths for the chosen seats and pace. Until the host picks a pack, the
// usual one is kept selected.

import { morph, parse } from "./morph.js";

const form = document.getElementById("new-table");
const packs = document.getElementById("packs");
let packChosen = Boolean(form.querySelector(".errorlist"));
let latest = 0;

form.addEventListener("input", async ({ target }) => {
  packChosen ||= target.name === "pack";
  if (target.name !== "seats" && target.name !== "pace") return;
  const request = ++latest;
  const query = new URLSearchParams({ seats: form.seats.value, pace: form.pace.value });
  const fresh = parse(await (await fetch(`?${query}`)).text()).getElementById("packs");
  if (request !== latest) return;
  const pack = packChosen ? form.pack.value : fresh.querySelector(":checked").value;
  morph(packs, fresh);
  form.pack.value = pack;
});
