// A message stays in its box until the site has it, through a failure, a reload or a new sign-in.

const box = document.querySelector("#say [name=text]");

if (box) {
  const key = box.dataset.draft;
  const keep = () => sessionStorage.setItem(key, box.value);
  box.value ||= sessionStorage.getItem(key) ?? "";
  box.addEventListener("input", keep);
  box.form.addEventListener("said", ({ detail }) => {
    // Whatever has been typed since it was sent stays.
    if (box.value.startsWith(detail.text)) box.value = box.value.slice(detail.text.length);
    keep();
  });
}
