// hx-swap="morph": change the target in place, so that it keeps its focus, scroll position and open
// state. A target with a data-revision takes only a later one, unless the swap is "morph-always".

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style.startsWith("morph"),
  handleSwap(style, target, fragment) {
    if (style !== "morph" && style !== "morph-always") return false;
    const fresh = fragment.querySelector(`#${target.id}`);
    if (!fresh || (style === "morph" && isStale(fresh, target))) return [];
    htmx.trigger(target, "morphing");
    morph(target, fresh);
    htmx.trigger(target, "morphed");
    // Were the target among these, htmx would set it up afresh, and forget a refresh that is queued.
    return [...target.children];
  },
});

function isStale(fresh, target) {
  return Number(fresh.dataset.revision) <= Number(target.dataset.revision);
}

export function morph(node, fresh) {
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
    morph(twin, child);
    next = twin.nextSibling;
  }
  removeBetween(next, null);
}

function findTwin(first, child) {
  if (child.nodeName === "TEMPLATE") return null; // its content is not among its children
  const matches = (node) => node.nodeName === child.nodeName && node.id === child.id;
  if (!child.id) return first && matches(first) ? first : null;
  let node = first;
  while (node && !matches(node)) node = node.nextSibling;
  return node;
}

function removeBetween(first, end) {
  for (let node = first; node !== end; ) {
    const following = node.nextSibling;
    node.remove();
    node = following;
  }
}
