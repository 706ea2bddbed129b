// Talk: keeping it current, and keeping a draft.

const said = document.getElementById("said");
const box = document.querySelector("#say [name=text]");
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
