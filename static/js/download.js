// An app on an iPhone's home screen opens a download in its own window, with no way back. So an
// installed app hands the file to the share sheet, if that will take it, and can save it from there.

import { flash } from "./flash.js";

const TYPE = "application/json";
const words = document.querySelector("meta[name=words]").dataset;
const holding = (content, name) => ({ files: [new File([content], name, { type: TYPE })] });
let fetched = null; // until it has been shared

async function share(url) {
  if (fetched?.url !== url) {
    const reply = await fetch(url, { redirect: "manual" });
    const name = reply.headers.get("Content-Disposition")?.match(/filename="(.+)"/)[1];
    if (!name) return location.assign(reply.type === "opaqueredirect" ? location.href : url); // to say why not
    fetched = { url, data: holding(await reply.blob(), name) };
  }
  await navigator.share(fetched.data);
  fetched = null;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href$='.json']");
  if (!link || !matchMedia("(display-mode: standalone)").matches || !navigator.canShare?.(holding("", "a.json"))) return;
  event.preventDefault();
  // The sheet opens only soon after a tap, so a slow download takes a second one.
  share(link.href).catch(({ name }) => name === "AbortError" || flash(fetched ? words.tapToSave : words.unsure));
});
