const SHOWN_FOR = 5000;
let timer;

export function flash(text) {
  const toast = document.getElementById("flash");
  toast.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.textContent = ""), SHOWN_FOR);
}

export function unflash(text) {
  if (document.getElementById("flash").textContent === text) flash("");
}
