// The screen that a whole room looks at. Its socket follows the evening from one game to the next.

import { connect } from "../socket.js";
import { keepAwake } from "./awake.js";
import { table } from "./show.js";
import { wake } from "./sound.js";

const unmute = document.getElementById("unmute");
const fullScreen = document.getElementById("full-screen");

// Its tables come in order, and a new game's revision may be the lower one.
connect("/ws/screen/", {
  onMessage: (html) => htmx.swap(table, html, { swapStyle: "morph-always" }, { contextElement: table }),
});
keepAwake({ afterTheGame: true });

// A browser may keep a page silent until it has been touched.
const audio = wake();
const offerSound = () => (unmute.hidden = audio.state === "running");
audio.addEventListener("statechange", offerSound);
offerSound();

const offerFullScreen = () => (fullScreen.hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement));
fullScreen.addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("fullscreenchange", offerFullScreen);
offerFullScreen();
