// The socket says what has changed, and the lists' own attributes fetch it.

import { connect, whenInView } from "./socket.js";

let lobbyChanged = false;

// A hidden page still fetches the player's own games, for its title. The lobby can wait.
function followLobby() {
  if (!lobbyChanged || document.hidden || !document.getElementById("lobby")) return;
  lobbyChanged = false;
  htmx.trigger("#lobby", "lobby-changed");
}

document.addEventListener("visibilitychange", followLobby);

// News may have been seen meanwhile, at a table in another tab.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && document.getElementById("news")) htmx.trigger("#games", "games-changed");
});

document.addEventListener("outdated", () => whenInView(() => location.reload()));

// A second tap names the same round as the first, however slow the reply, though the button is redrawn.
let round;
document.addEventListener("submit", ({ submitter }) => {
  if (submitter?.name !== "round") return;
  round ??= submitter.value;
  submitter.value = round;
});

connect("/ws/home/", {
  onMessage(word) {
    lobbyChanged = word === "lobby";
    if (lobbyChanged) followLobby();
    else htmx.trigger("#games", "games-changed");
  },
});
