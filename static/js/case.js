// Choosing a ruling brings its stock reason, unless the moderator has written their own.

document.getElementById("ruling")?.addEventListener("change", ({ target, currentTarget: form }) => {
  const stock = [...form.querySelectorAll("[data-reason]")].map((option) => option.dataset.reason);
  if (target.name === "ruling" && ["", ...stock].includes(form.reason.value.trim())) {
    form.reason.value = target.dataset.reason;
  }
});
