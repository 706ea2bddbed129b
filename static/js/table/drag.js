// Dragging the card in hand. Dropping it presses the button that a tap would have.

import { liftCopy } from "./motion.js";

const spotAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest(".spot");

function allowDragging(table) {
  table.addEventListener("pointerdown", (start) => {
    const card = start.target.closest(".hand.mine .card");
    if (!card || start.button !== 0) return;
    const hand = card.closest(".pile");
    const held = hand.dataset.card;
    const home = hand.getBoundingClientRect();
    const copy = liftCopy(card, home.width);
    const listening = new AbortController();
    let aimedAt;

    function follow(event) {
      const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
      copy.style.translate = `${home.x + x}px ${home.y + y}px`;
      hand.classList.add("dragged-from");
      aimedAt?.classList.remove("aimed-at");
      aimedAt = spotAt(event);
      aimedAt?.classList.add("aimed-at");
    }

    function letGo(event) {
      listening.abort();
      copy.remove();
      hand.classList.remove("dragged-from");
      aimedAt?.classList.remove("aimed-at");
      const spot = event.type === "pointerup" && hand.dataset.card === held && spotAt(event);
      if (!spot) return;
      spot.dataset.dropped = "";
      spot.click();
    }

    follow(start);
    addEventListener("pointermove", follow, { signal: listening.signal });
    addEventListener("pointerup", letGo, { signal: listening.signal });
    addEventListener("pointercancel", letGo, { signal: listening.signal });
  });
}

allowDragging(document.getElementById("table"));
