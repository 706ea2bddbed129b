// A lesson is played like any table.

import { countDown } from "./table/countdown.js";
import "./table/play.js";
import { table } from "./table/show.js";

countDown(table);
