// What a screen reader hears. The table itself is no live region, so nothing is said twice.

const KEPT = 6;
const region = Object.assign(document.createElement("div"), { id: "announcer", className: "unseen" });
region.setAttribute("aria-live", "polite");
(document.querySelector("main") ?? document.body).append(region);

export function announce(text) {
  if (!text.trim()) return;
  region.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (region.children.length > KEPT) region.firstChild.remove();
}

// What a screen reader would make of a part of the page.
export function spoken(part) {
  const copy = part.cloneNode(true);
  for (const picture of copy.querySelectorAll("[aria-hidden], [role=img]")) picture.replaceWith(picture.getAttribute("aria-label") ?? "");
  return copy.textContent.replace(/\s+/g, " ").trim();
}
