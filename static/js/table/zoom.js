// WebKit applies the page's zoom twice to a font that is sized by its container, as the felt's are.
// This measures by how much, and felt.css divides by it.

const SIZE = 100;
const root = document.documentElement;

function measure() {
  const ruler = root.appendChild(document.createElement("div"));
  const text = ruler.appendChild(document.createElement("div"));
  ruler.style.cssText = `container-type: inline-size; width: ${SIZE}px`;
  text.style.fontSize = "100cqw";
  root.style.setProperty("--zoom", Number.parseFloat(getComputedStyle(text).fontSize) / SIZE);
  ruler.remove();
}

addEventListener("resize", measure);
measure();
