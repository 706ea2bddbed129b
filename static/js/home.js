// The home page redraws its lists, and its title, when one of the player's games changes.

import { morph, parse } from "./morph.js";
import { connect } from "./socket.js";

const RETRY_AFTER = 3000;
let wanted = false;
let busy = false;

async function redraw() {
  wanted = true;
  if (busy) return;
  busy = true;
  while (wanted) {
    wanted = false;
    try {
      const page = parse(await (await fetch(location.href)).text());
      morph(document.getElementById("games"), page.getElementById("games"));
      document.title = page.title;
    } catch {
      setTimeout(redraw, RETRY_AFTER);
    }
  }
  busy = false;
}

connect("/ws/home/", { onMessage: redraw });
