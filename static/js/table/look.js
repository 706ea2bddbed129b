// A look at a glance table. The server times it, and the page joins it where it has got to.

import { millisecondsUntil } from "../time.js";
import * as stage from "./stage.js";

const ON_THE_WAY = 1000; // half of the server's margin; a look that is this late begins at its start

let current = null;

// Says whether a look is under way.
export function followLook(table) {
  const look = table.querySelector("[data-look]");
  if (look?.dataset.began === current?.began) return Boolean(look);
  current = look && { began: look.dataset.began };
  if (!look) {
    stage.stop();
    return false;
  }
  const late = -millisecondsUntil(look.dataset.began);
  const from = late > ON_THE_WAY ? late : 0;
  const shown = current;
  look.querySelector("#call").addEventListener("click", () => (shown.called = true));
  // The server ends a look that this page joined late, and then explains it or gives it back.
  stage.play(look, { from, isLook: true, onEnd: () => !from && !shown.called && letStand() });
  return true;
}

function letStand() {
  if (document.hidden) return;
  document.getElementById("stand").click();
  document.getElementById("call").disabled = true;
}
