// Talk: keeping it current, keeping a draft, and showing what is new at its speaker's seat.

const BUBBLE_LASTS = 7000;
const BUBBLE_LENGTH = 70;
const said = document.getElementById("said");
const box = document.querySelector("#say [name=text]");
const spoken = new Set();
let changed = false;

// Fetching it counts as reading it, so a hidden page waits.
function refresh() {
  if (!changed || document.hidden) return;
  changed = false;
  htmx.trigger(said, "refresh");
}

function noteChange() {
  changed = true;
  refresh();
}

document.addEventListener("talk-changed", noteChange);
document.addEventListener("games-changed", noteChange);
document.addEventListener("visibilitychange", refresh);

// A message stays in its box until the site has it, through a failure, a reload or a new sign-in.
const keep = () => sessionStorage.setItem(box.dataset.draft, box.value);
box.value ||= sessionStorage.getItem(box.dataset.draft) ?? "";
box.addEventListener("input", keep);
box.form.addEventListener("said", ({ detail }) => {
  // Whatever has been typed since it was sent stays.
  if (box.value.startsWith(detail.text)) box.value = box.value.slice(detail.text.length);
  keep();
});

function hush() {
  for (const bubble of document.querySelectorAll(".bubble")) bubble.remove();
}

// A bubble lies over cards, so it waits while any are being played or counted.
function speak() {
  if (document.querySelector("#stage:not([hidden]), .my-turn [data-countdown]")) return;
  const fresh = [...said.querySelectorAll("[data-new]")].filter((line) => !spoken.has(line.id));
  const lastOfEach = new Map(fresh.map((line) => [line.dataset.new, line]));
  for (const line of fresh) spoken.add(line.id);
  for (const name of document.querySelectorAll("#felt .seat .cut")) {
    const text = lastOfEach.get(name.title)?.querySelector(".said").textContent;
    if (text) showBubble(name, [...text]);
  }
}

function showBubble(name, letters) {
  const cut = letters.length > BUBBLE_LENGTH ? "…" : "";
  const textContent = letters.slice(0, BUBBLE_LENGTH).join("") + cut;
  const bubble = Object.assign(document.createElement("div"), { className: "bubble", dir: "auto", textContent });
  bubble.setAttribute("aria-hidden", "true"); // the talk itself is announced
  document.body.append(bubble);
  const { left, width, bottom } = name.getBoundingClientRect();
  const middle = left + width / 2;
  const x = Math.max(4, Math.min(middle - bubble.offsetWidth / 2, innerWidth - bubble.offsetWidth - 4));
  bubble.style.inset = `${bottom + scrollY + 6}px auto auto ${x}px`;
  bubble.style.setProperty("--tail", `${middle - x}px`);
  setTimeout(() => bubble.remove(), BUBBLE_LASTS);
}

for (const moment of ["morphed", "uncovered"]) document.addEventListener(moment, () => setTimeout(speak));
for (const moment of ["pointerdown", "keydown"]) document.addEventListener(moment, hush);
addEventListener("load", speak); // by then any playback has begun, and `speak` waits for it
