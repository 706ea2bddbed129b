// Change an element in place, so that it keeps its focus, scroll position and open state.

import { showLocalTimes } from "./time.js";

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

export function morph(element, fresh) {
  update(element, fresh);
  showLocalTimes(element);
}

function update(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of node.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  // Children that stay are never moved, since moving an element takes its focus away.
  let next = node.firstChild;
  for (const child of [...fresh.childNodes]) {
    const twin = findTwin(next, child);
    if (!twin) {
      node.insertBefore(child, next);
      continue;
    }
    removeBetween(next, twin);
    update(twin, child);
    next = twin.nextSibling;
  }
  removeBetween(next, null);
}

function findTwin(from, child) {
  const matches = (node) => node.nodeName === child.nodeName && node.id === child.id;
  if (!child.id) return from && matches(from) ? from : null;
  while (from && !matches(from)) from = from.nextSibling;
  return from;
}

function removeBetween(node, end) {
  while (node !== end) {
    const following = node.nextSibling;
    node.remove();
    node = following;
  }
}

window.htmx?.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const fresh = fragment.querySelector(`#${target.id}`);
    if (fresh) morph(target, fresh);
    return [];
  },
});
