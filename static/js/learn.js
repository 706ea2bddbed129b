// A lesson is played like any table. When a step is done, this moves the focus to the next one.

import { countDown } from "./table/countdown.js";
import "./table/play.js";
import { table } from "./table/show.js";

table.addEventListener("shown", () => {
  if (document.activeElement.id === "hand") {
    document.getElementById("go-on")?.focus({ preventScroll: true });
  }
});

countDown(table);
