// What is wrong with the table's layout, as sentences, a line each.
() => {
  const faults = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const box = (part) => part.getBoundingClientRect();
  const named = (part) => `${part.className.baseVal ?? part.className} "${part.textContent.trim().slice(0, 12)}"`;
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const page = document.documentElement;
  const felt = document.querySelector("#stage:not([hidden]) .felt") ?? document.getElementById("felt");
  const onFelt = (selector) => all(selector).filter((part) => felt.contains(part));

  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) faults.push("the page scrolls");
  if (innerHeight > innerWidth && box(felt).width * box(felt).height < 0.7 * innerWidth * innerHeight) {
    faults.push("the felt has under 70% of the window");
  }

  const controls = all(".spot, .zouave, .step, .menu, .asides .button, .steps .button");
  for (const part of [...controls, ...onFelt(".pile, .seconds, .cut, .mark, .stamp")]) {
    const { left, top, right, bottom } = box(part);
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) faults.push(`${named(part)} is out of view`);
  }
  for (const part of controls.filter((control) => felt.id || !control.closest(".dock"))) {
    const { x, y, width, height } = box(part);
    if (!part.contains(document.elementFromPoint(x + width / 2, y + height / 2))) faults.push(`${named(part)} is covered`);
    if (part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1) faults.push(`${named(part)} overflows`);
  }

  const least = felt.querySelectorAll(".seat").length > 6 ? 24 : 44;
  for (const pile of onFelt(".packs .pile:nth-child(2), .piles .pile")) {
    if (Math.min(box(pile).width, box(pile).height) < least) faults.push(`${named(pile)} is under ${least} px`);
  }

  // A rank is printed in the upper half of its card.
  const drawn = [
    ...onFelt(".card, .count, .seconds, .cut, .tag, .portrait, .legend, .caption > span, .direction, .mark, .stamp"),
    ...all(".toast:not(:empty), .fuse"),
  ];
  for (const card of onFelt(".card:has(text)")) {
    const { left, top, width, height } = box(card);
    const rank = { left: left + 0.12 * width, right: left + 0.88 * width, top: top + 0.07 * height, bottom: top + 0.52 * height };
    for (const part of drawn.filter((other) => other !== card && meet(box(other), rank))) {
      faults.push(`${named(part)} is over the rank of ${named(card)}`);
    }
  }
  const words = [...onFelt(".cut, .caption > span, .direction"), ...all(".toast:not(:empty), .fuse")];
  for (const [index, one] of words.entries()) {
    for (const other of [...words.slice(index + 1), ...onFelt(".card")]) {
      if (meet(box(one), box(other))) faults.push(`${named(one)} meets ${named(other)}`);
    }
  }
  return faults.join("\n");
}
