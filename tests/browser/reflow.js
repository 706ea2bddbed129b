// What makes a page hard to read in a narrow window, as a list of sentences.
() => {
  const SLACK = 2;
  const width = document.documentElement.clientWidth;
  const faults = document.documentElement.scrollWidth > width ? ["it scrolls sideways"] : [];
  const range = document.createRange();
  const boxesOf = (node, from = 0, to = node.length) => {
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()].filter((box) => box.width > 1);
  };
  const around = (element) => (element ? [element, ...around(element.parentElement)] : []);
  const isForTheEar = (element) => getComputedStyle(element).clipPath === "inset(50%)";

  const lines = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const parent = node.parentElement;
    const isShown = parent.checkVisibility({ visibilityProperty: true }) && !around(parent).some(isForTheEar);
    if (!node.data.trim() || !isShown || parent.closest("svg, .skip, .onward, textarea, option")) continue;
    const text = `“${node.data.trim().slice(0, 30)}”`;

    for (const { 0: word, index } of node.data.matchAll(/(?<![\p{L}\d_/])\p{sc=Latin}{2,12}(?![\p{L}\d_/])/gu)) {
      const isSplit = new Set(boxesOf(node, index, index + word.length).map((box) => box.top)).size > 1;
      if (isSplit && !parent.closest("code")) faults.push(`“${word}” is split`);
    }
    for (const box of boxesOf(node)) {
      let isInView = true;
      for (const element of around(parent)) {
        const style = getComputedStyle(element);
        const edge = element.getBoundingClientRect();
        // A seat is known by its place too, and a deal by its scoreboard, so a name may be cut short.
        if (style.textOverflow === "ellipsis" && element.closest(".felt, .placements, .tabs")) {
          const right = Math.min(box.right, edge.right);
          box.x = Math.max(box.left, edge.left);
          box.width = right - box.x;
        }
        const isWider = box.left < edge.left - SLACK || box.right > edge.right + SLACK;
        const middle = box.top + box.height / 2;
        const isTaller = middle < edge.top || middle > edge.bottom;
        // A list of names ends in an ellipsis, and the talk scrolls.
        if (isTaller && (style.webkitLineClamp !== "none" || style.overflowY === "auto")) {
          isInView = false;
          break;
        }
        const isFramed = style.overflow !== "visible" || style.borderRightStyle !== "none" || element === document.body;
        if (isFramed && (isWider || isTaller)) faults.push(`${text} leaves its box`);
      }
      if (isInView) lines.push({ node, text, box });
    }
  }

  for (const [index, a] of lines.entries()) {
    for (const b of lines.slice(0, index)) {
      const across = Math.min(a.box.right, b.box.right) - Math.max(a.box.left, b.box.left);
      const down = Math.min(a.box.bottom, b.box.bottom) - Math.max(a.box.top, b.box.top);
      const overlap = across > SLACK && down > Math.min(a.box.height, b.box.height) / 3;
      if (overlap && a.node !== b.node) faults.push(`${a.text} is printed over ${b.text}`);
    }
  }
  return [...new Set(faults)];
};
