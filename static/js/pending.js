// While a page waits for the answer to a form, it sends no other. The browser would drop the first
// answer, with any sign-in that it held, although the site had done what was asked.
//
// A form that a script sends is that script's to hold back, as htmx does by hx-sync. This is not a
// module, since a slow network shows a form long before any module has come.

"use strict";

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
