// Leading the keyboard on. The rest is any table's play.

import { countDown } from "./table/countdown.js";
import "./table/play.js";
import { table } from "./table/show.js";

table.addEventListener("shown", () => {
  if (document.activeElement.id === "hand") {
    document.getElementById("go-on")?.focus({ preventScroll: true });
  }
});

countDown(table);
