import json
import re
import subprocess
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.rules.cards import read_cards
from games.rules.record import commit_to
from tests.support.site import ZOUAVE, zouave

RECORDS = Path(__file__).parents[2] / "records"
EXAMPLE = RECORDS / "call-misfit.json"


def replay(*arguments):
    """What the command printed, and whether it succeeded."""
    output = StringIO()
    try:
        call_command("replay", *map(str, arguments), stdout=output, stderr=output)
    except CommandError:
        return output.getvalue(), False
    return output.getvalue(), True


@pytest.fixture
def record():
    return json.loads(EXAMPLE.read_bytes())


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "game.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    return save


@pytest.mark.parametrize("path", sorted(RECORDS.glob("*.json")), ids=lambda path: path.stem)
def test_a_worked_game_gives_its_result(path):
    expected = json.loads(path.read_bytes())["expected"]

    output, succeeded = replay("--json", path)

    result = json.loads(output)
    assert succeeded == ("action" not in expected)
    assert succeeded or result.pop("error")
    assert result == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_saved_on_windows_reads_like_any_other(record, saved, encoding):
    text = json.dumps(record, indent=2).replace("\n", "\r\n")

    assert replay("--json", saved(text.encode(encoding))) == replay("--json", EXAMPLE)


def test_letter_case_and_stray_spaces_make_no_difference(record, saved):
    record["deck"] = [f" {card.lower()} " for card in record["deck"]]
    for action in record["actions"]:
        action.update({key: f"{action[key].upper()} " for key in ("do", "on") if key in action})

    assert replay("--json", saved(record)) == replay("--json", EXAMPLE)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "chess"}, "not a game record"),
        ({"rules": 2}, "not 2: no other rules version"),
        ({"rules": True}, "must be the integer 1, not True"),
        ({"deck": ["AS"] * 5}, "has 5 cards"),
        ({"deck": ["AS"] * 28}, "lacks AH"),
        ({"deck": ["1X"] * 28}, "'1X' is not a card"),
        ({"deck": [[]] * 28}, "[] is not a card"),
        ({"players": ["Ann"]}, "players, not 1"),
        ({"players": ["P"] * 18}, "players, not 18"),
        ({"players": [1, 2]}, "list of names"),
        ({"actions": None}, '"actions" must be a list'),
        ({"salt": "pepper", "commitment": "00"}, "do not match the commitment"),
    ],
)
def test_a_bad_record_is_told_its_fault(record, saved, change, cause):
    output, succeeded = replay("--json", saved(record | change))

    assert not succeeded
    assert cause in json.loads(output)["error"]
    assert json.loads(output)["action"] is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not JSON"),
        (b"\xff\xfe\x00", "not JSON"),
        (b"[]", "not a game record"),
        (b"[" * 200_000, "nested too deeply"),
        (b" " * 5_000_001, "over 5 MB"),
    ],
    ids=["empty", "binary", "list", "deep", "large"],
)
def test_a_file_that_is_no_record_is_told_its_fault(saved, content, cause):
    output, succeeded = replay(saved(content))

    assert not succeeded
    assert cause in output


def test_the_deal_is_checked_against_its_commitment(record, saved):
    commitment = commit_to(read_cards(" ".join(record["deck"])), "pepper")

    output, _ = replay(saved(record | {"salt": "pepper", "commitment": commitment.upper()}))

    assert f"The deal matches its commitment, {commitment}." in output


def test_a_name_cannot_steer_the_terminal(record, saved):
    record["players"][0] = "\x1b[2JAnn\n\ud800"

    output, _ = replay(saved(record))

    assert r"\x1b[2JAnn\n\ud800 lifts the" in output
    assert "\x1b" not in output


def test_every_file_gets_its_line_and_no_site_is_made(tmp_path):
    data = tmp_path / "data"

    done = zouave("replay", "--json", tmp_path / "missing.json", EXAMPLE, ZOUAVE_DATA_DIR=data)

    missing, found = map(json.loads, done.stdout.splitlines())
    assert "No such file" in missing["error"]
    assert found["calls"][0]["mistake"] == "misfit"
    assert done.returncode == 1
    assert not data.exists()


def test_moves_are_numbered_as_on_the_site(record, saved):
    assert re.search(r"^ +1  \w+ lifts", replay(EXAMPLE)[0], re.MULTILINE)

    record["actions"][0]["seat"] = 1
    assert "move 1 is refused" in replay(saved(record))[0]


def test_a_commitment_without_a_salt_is_said_to_prove_nothing(record, saved):
    assert "cannot be checked" in replay(saved(record | {"commitment": "00"}))[0]


def test_a_reader_that_stops_early_gets_no_traceback():
    command = [*ZOUAVE, "replay", *[EXAMPLE] * 500]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        running.stdout.readline()
        running.stdout.close()
        assert running.stderr.read() == b""
