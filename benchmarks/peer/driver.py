"""Installing and running the peer, and speaking its Socket.IO over the same client's sockets."""

import json
import secrets
import shutil
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs
from aiohttp import ClientWebSocketResponse as Socket

from benchmarks import processes, report
from benchmarks.browser import Browser, next_text
from benchmarks.load import Start
from benchmarks.scripts import Action
from benchmarks.table import Table
from games.rules.actions import write_action

# Later versions of node-persist queue their writes, which holds a table to one move a second.
PACKAGES = ["boardgame.io@0.50.2", "node-persist@3.1.0"]
PING, PONG, JOIN, EVENT = "2", "3", "40/bench,", "42/bench,"


class PeerTable(Table):
    async def connect(self, number: int, browser: Browser) -> Socket:
        socket = await browser.socket("/socket.io/?EIO=4&transport=websocket")
        await next_text(socket)
        await socket.send_str(JOIN)
        await next_text(socket)
        await emit(socket, "sync", self.game_id, str(number), None, len(self.browsers))
        while not (await next_text(socket)).startswith(f'{EVENT}["sync"'):
            pass
        return socket

    async def send(self, action: Action, version: int) -> None:
        player = str(action.seat)
        payload = {"type": "act", "args": [write_action(action)], "playerID": player}
        move = {"type": "MAKE_MOVE", "payload": payload}
        await emit(self.sockets[action.seat], "update", move, version, self.game_id, player)

    async def receive(self, socket: Socket, text: str) -> int | None:
        if text == PING:
            await socket.send_str(PONG)
        elif text.startswith(f'{EVENT}["update"'):
            _event, _match, state, _log = json.loads(text.removeprefix(EVENT))
            return state["_stateID"]
        return None


async def emit(socket: Socket, *event: object) -> None:
    await socket.send_str(EVENT + json.dumps(event))


@dataclass(frozen=True)
class Peer:
    port: int

    async def deal(self, starts: list[Start]) -> list[Table]:
        # The first socket to ask for a match creates it.
        return [
            PeerTable(secrets.token_hex(8), script, version, [Browser(self.port) for _ in range(4)])
            for script, version in starts
        ]


@asynccontextmanager
async def running() -> AsyncIterator[Peer]:
    settings = {"NODE_PATH": str(install()), "NODE_ENV": "production"}
    port = processes.free_port()
    with processes.scratch_folder() as folder:
        command = ["node", "--no-warnings", Path(__file__).with_name("server.js"), port, folder]
        async with processes.listening("The peer", command, port, settings):
            yield Peer(port)


def install() -> Path:
    if not (shutil.which("node") and shutil.which("npm")):
        raise processes.Unavailable("Node and npm are not installed")
    folder = platformdirs.user_cache_path("zouave") / "+".join(PACKAGES)
    done = folder / "installed"
    if not done.exists():
        report.progress(f"installing the peer in {folder}")
        folder.mkdir(parents=True, exist_ok=True)
        command = ["npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit"]
        npm = subprocess.run([*command, *PACKAGES], capture_output=True, text=True, timeout=300)
        if npm.returncode:
            report.progress(npm.stderr)
            raise processes.Unavailable("npm could not install boardgame.io")
        done.touch()
    return folder / "node_modules"
