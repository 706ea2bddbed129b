// No control acts on a tap that was aimed at something else. A key that presses a control is a tap
// too. This is not a module, so that it is listening before the page is first painted.
//
// Times are those of the taps themselves, since a busy device handles them late.

"use strict";

(() => {
  const DOUBLE_TAP = 600; // two taps this close in time and place are one
  const TIME_TO_SEE = 350; // a control that has taken another's place waits this long before it acts
  const TIME_TO_NOTICE = 1000; // and this long, if the page put it there unasked
  const SLOWEST_PAGE = 15000;
  const FINGER = 30;
  const CONTROLS = "a, button, summary, label, [type=checkbox], [type=radio], [type=submit], [data-control]";
  const NO_TAP = { at: 0 };

  const now = () => performance.timeOrigin + performance.now();
  const timeOf = (event) => performance.timeOrigin + event.timeStamp;
  const isNear = (a, b) => (a.key ? a.key === b.key : Math.hypot(a.x - b.x, a.y - b.y) < FINGER);
  const middleOf = (box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
  const holds = (box, { x, y }) => box.left < x && x < box.right && box.top < y && y < box.bottom;
  const storedTap = () => JSON.parse(sessionStorage.getItem("last-tap")) ?? NO_TAP;
  const restingUntil = new WeakMap();
  const unasked = new WeakSet();

  let last = storedTap(); // maybe on another page
  let press = null; // the latest keydown, until the next tap
  let arrivedAt = null; // when this page was first shown
  let before = [];
  let labelled = null; // the field of the label that took the latest click

  addEventListener("click", guard, { capture: true });
  addEventListener("keydown", notePress, { capture: true });
  addEventListener("pageshow", ({ persisted }) => persisted && arrive());
  addEventListener("DOMContentLoaded", restUnderFinger);
  requestAnimationFrame(arrive);

  // The others only open something or lead somewhere, which is easily undone.
  function acts(control) {
    const { type } = control.control ?? control; // a label stands for its field
    return ["submit", "checkbox", "radio"].includes(type) || Boolean(control.closest("[data-control]"));
  }

  function guard(click) {
    const control = click.target.closest(CONTROLS);
    const isPassedOn = click.target === labelled; // by that label, as a click of its own
    const tap = control && !isPassedOn && tapOf(click);
    labelled = null;
    if (!tap) return;
    press = null;
    if (isStray(tap, control) && !control.closest("[data-repeats]")) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      last = tap;
      labelled = control.control;
      sessionStorage.setItem("last-tap", JSON.stringify(tap));
    }
  }

  // A click that a script makes by itself is no tap.
  function tapOf(click) {
    if (click.detail) return { at: timeOf(click), x: click.clientX, y: click.clientY };
    const isShortcut = !click.isTrusted && press && press.eventPhase !== Event.NONE;
    const isOnFocus = click.isTrusted && ["Enter", " "].includes(press?.key);
    if (!isShortcut && !isOnFocus) return null;
    return { at: timeOf(isShortcut ? press : click), key: press.key, isHeld: press.repeat };
  }

  function notePress(event) {
    press = event;
    if (last.key && last.key !== event.key) last = NO_TAP; // they have taken aim afresh
  }

  function isStray(tap, control) {
    const isResting = tap.at < restingUntil.get(control);
    if (isNear(tap, last)) return tap.isHeld || isResting || tap.at < secondTapsEnd(control);
    return isResting && (!tap.key || unasked.has(control)); // a key is aimed at a control, not a place
  }

  // After a tap that led to this page, what acts at that place waits until the page has been seen.
  function secondTapsEnd(control) {
    const arrival = arrivedAt ?? now();
    if (last.at > arrival) return last.at + DOUBLE_TAP;
    if (!acts(control) || arrival - last.at > SLOWEST_PAGE) return 0;
    return Math.max(last.at + DOUBLE_TAP, arrival + TIME_TO_SEE);
  }

  function arrive() {
    arrivedAt = now();
    // A page that was kept while the device slept has a clock that is behind the others'.
    last = storedTap();
    last = { ...last, at: Math.min(last.at, arrivedAt) };
    restUnderFinger();
  }

  function restUnderFinger() {
    if (now() - last.at > SLOWEST_PAGE) return;
    for (const [control, box] of controlsInView()) {
      if (holds(box, last) || isNear(middleOf(box), last)) rest(control, secondTapsEnd(control));
    }
  }

  document.addEventListener("morphing", () => {
    before = controlsInView();
  });
  document.addEventListener("morphed", () => {
    for (const [control, box] of controlsInView()) {
      const wereHere = before.filter(([, was]) => holds(box, middleOf(was))).map(([old]) => old);
      const tookOver = !wereHere.includes(control) && wereHere.some((old) => !old.contains(control));
      if (tookOver && acts(control)) rest(control, now() + timeToSee(control, box, wereHere));
      else if (restingUntil.has(control)) rest(control, 0); // the swap took its mark off
    }
    restUnderFinger();
  });

  // A player who has placed a card expects the next, and its count may be running. So only the
  // pile that they last tapped has to wait.
  function timeToSee(control, box, wereHere) {
    const isNextCard = [control, ...wereHere].every((each) => each.matches(".spot"));
    return isNextCard && !last.key && !holds(box, last) ? 0 : TIME_TO_SEE;
  }

  // Something that lay over the page has gone.
  document.addEventListener("uncovered", ({ detail }) => {
    for (const [control, box] of controlsInView()) {
      const wasCovered = detail.boxes.some((cover) => holds(cover, middleOf(box)));
      if (acts(control) && wasCovered) rest(control, now() + TIME_TO_SEE);
    }
    restUnderFinger();
  });

  // This control has taken another's place, focus and shortcut, at a moment that nobody chose.
  document.addEventListener("unasked", ({ target }) => {
    unasked.add(target);
    rest(target, now() + TIME_TO_NOTICE);
  });

  function controlsInView() {
    const boxes = [...document.querySelectorAll(CONTROLS)]
      .filter((control) => !control.closest(":disabled, details:not([open]) > :not(summary)"))
      .map((control) => [control, control.getBoundingClientRect()]);
    return boxes.filter(([, box]) => box.width && box.bottom > 0 && box.top < innerHeight);
  }

  function rest(control, until) {
    if (control.closest("[data-repeats]")) return;
    restingUntil.set(control, Math.max(until, restingUntil.get(control) ?? 0));
    const wake = () => {
      const left = restingUntil.get(control) - now();
      if (left <= 0) return control.removeAttribute("aria-disabled");
      control.setAttribute("aria-disabled", "true");
      setTimeout(wake, left);
    };
    wake();
  }
})();

// While a page waits for the answer to a form, it sends no other. The browser would drop the first
// answer, with any sign-in that it held, although the site had done what was asked.
//
// A form that a script sends is that script's to hold back, as htmx does by hx-sync. This too cannot
// wait for a module, since a slow network shows a form long before any has come.
(() => {
  const PATIENCE = 15000; // not every browser says that a request was stopped

  let pending = null;

  addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    const method = submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
    if (event.defaultPrevented || method?.toLowerCase() !== "post") return;
    if (pending) return event.preventDefault();
    pending = { submitter, timer: setTimeout(release, PATIENCE) };
    submitter?.setAttribute("aria-busy", "true"); // a disabled button's value would not be sent
  });

  // Back can bring a page out of the browser's cache just as it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && release());
  window.navigation?.addEventListener("navigate", ({ formData, signal }) => {
    if (formData) signal.addEventListener("abort", release);
  });

  function release() {
    clearTimeout(pending?.timer);
    pending?.submitter?.removeAttribute("aria-busy");
    pending = null;
  }
})();
