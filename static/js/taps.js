// No control takes a tap that was aimed at something else. This is not a module, so that it is
// listening before the page is first painted.
//
// Times are those of the taps themselves, since a busy device handles them late.

"use strict";

(() => {
  const DOUBLE_TAP = 600; // the second of two taps this close in time and place is dropped
  const TIME_TO_SEE = 350; // so is a tap on a control that took another's place this lately
  const SLOWEST_PAGE = 15000;
  const FINGER = 30;
  const CONTROLS = "a, button, summary, label, [type=checkbox], [type=radio], [type=submit], [data-control]";

  const now = () => performance.timeOrigin + performance.now();
  const isNear = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < FINGER;
  const controlAt = ({ x, y }) => document.elementFromPoint(x, y)?.closest(CONTROLS);
  const restingUntil = new WeakMap();

  let last = JSON.parse(sessionStorage.getItem("last-tap")) ?? { at: 0 }; // maybe on another page
  let arrivedAt = null; // when this page was first shown
  let before = [];

  addEventListener("click", guard, { capture: true });
  addEventListener("pageshow", ({ persisted }) => persisted && arrive());
  requestAnimationFrame(arrive);

  function guard(event) {
    const control = event.detail && event.target.closest(CONTROLS); // a key has no detail
    const tap = { at: performance.timeOrigin + event.timeStamp, x: event.clientX, y: event.clientY };
    if (!control || tap.at === last.at) return; // a label passes its tap on
    const isSecond = isNear(tap, last) && tap.at < secondTapsEnd() && !control.closest("[data-repeats]");
    if (isSecond || tap.at < restingUntil.get(control)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = tap;
      sessionStorage.setItem("last-tap", JSON.stringify(tap));
    }
  }

  // A tap that led to this page makes its spot unsafe until the page has been seen.
  function secondTapsEnd() {
    const arrival = arrivedAt ?? now();
    const ledHere = last.at < arrival && arrival - last.at < SLOWEST_PAGE;
    return Math.max(last.at + DOUBLE_TAP, ledHere ? arrival + TIME_TO_SEE : 0);
  }

  function arrive() {
    last = JSON.parse(sessionStorage.getItem("last-tap")) ?? last;
    arrivedAt = now();
    restUnderFinger();
  }
  addEventListener("DOMContentLoaded", restUnderFinger);

  function restUnderFinger() {
    if (now() < secondTapsEnd() && last.at) rest(controlAt(last), secondTapsEnd());
  }

  document.addEventListener("morphing", () => {
    before = controlsInView();
  });
  document.addEventListener("morphed", () => {
    for (const [control, box] of controlsInView()) {
      const tookOver = ([old, was]) => old !== control && covers(box, was) && !old.contains(control);
      const stayed = ([old, was]) => old === control && covers(box, was);
      if (before.some(tookOver) && !before.some(stayed)) rest(control, now() + TIME_TO_SEE);
      else if (restingUntil.has(control)) rest(control, 0); // the swap took its mark off
    }
    restUnderFinger();
  });

  // Something that lay over the page has gone.
  document.addEventListener("uncovered", () => {
    for (const [control] of controlsInView()) rest(control, now() + TIME_TO_SEE);
  });

  function controlsInView() {
    const boxes = [...document.querySelectorAll(CONTROLS)]
      .filter((control) => !control.closest(":disabled, details:not([open]) > :not(summary)"))
      .map((control) => [control, control.getBoundingClientRect()]);
    return boxes.filter(([, box]) => box.width && box.bottom > 0 && box.top < innerHeight);
  }

  function covers(box, other) {
    const [x, y] = [other.x + other.width / 2, other.y + other.height / 2];
    return box.left < x && x < box.right && box.top < y && y < box.bottom;
  }

  function rest(control, until) {
    if (!control || control.closest("[data-repeats]")) return;
    restingUntil.set(control, Math.max(until, restingUntil.get(control) ?? 0));
    control.setAttribute("aria-disabled", "true");
    const wake = () => {
      const left = restingUntil.get(control) - now();
      if (left > 0) setTimeout(wake, left);
      else control.removeAttribute("aria-disabled");
    };
    wake();
  }
})();
