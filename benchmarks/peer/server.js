// Usage: node server.js PORT FOLDER

const { ActivePlayers } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const [port, dir] = process.argv.slice(2);
const cards = [..."SHDC"].flatMap((suit) => Array.from({ length: 13 }, (_, rank) => ({ rank, suit })));

const game = {
  name: "bench",
  disableUndo: true,
  setup: () => ({ packs: [0, 1, 2, 3].map((seat) => cards.slice(13 * seat, 13 * seat + 13)) }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    act({ G, playerID }, action) {
      const pack = G.packs[playerID];
      pack.unshift(pack.pop());
      G.last = action;
    },
  },
};

// Koa is handed `port` as it is. A bare number would listen on every interface.
Server({ games: [game], db: new FlatFile({ dir }), origins: [] }).run({
  port: { host: "127.0.0.1", port: Number(port) },
});
