// A lesson is played like any table.

import { countDown } from "./table/countdown.js";
import "./table/play.js";
import { table } from "./table/show.js";

countDown(table);

// A lesson's state is in its address, so that a reload, Back or a change of language keeps it.
document.addEventListener("moved-to", ({ detail: { address } }) => {
  history.replaceState(null, "", address);
  for (const next of document.querySelectorAll(".languages [name=next]")) next.value = address;
});
