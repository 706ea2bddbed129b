// The seats of a new table: a step down or up, and each kind's own number until one is chosen.

const form = document.getElementById("new-table");
const { seats } = form.elements;
const usualSeats = () => form.querySelector("[name=kind]:checked").dataset.seats;
const announce = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));

let areChosen = seats.value !== usualSeats();

// This captures, so that the seats have changed before htmx asks what the choices would make.
form.addEventListener("input", followKind, { capture: true });

function followKind({ target }) {
  if (target === seats) areChosen = true;
  if (target.name === "kind" && !areChosen) seats.value = usualSeats();
}

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.step) return;
  seats.stepUp(Number(target.dataset.step));
  announce(seats);
});

// After Back or a reload, the browser puts the choices back and tells nobody.
addEventListener("pageshow", () => {
  setTimeout(() => {
    areChosen ||= seats.value !== usualSeats();
    if ([...form.elements].some(isChanged)) announce(form);
  });
});

function isChanged(field) {
  return field.checked !== field.defaultChecked || (field.type === "number" && field.value !== field.defaultValue);
}
