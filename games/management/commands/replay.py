"""`zouave replay`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.utils import translation

from games import words
from games.rules.record import (
    MAX_BYTES,
    BadAction,
    BadRecord,
    Flaw,
    Record,
    commit_to,
    read_record,
    write_position,
)
from games.words.records import why_bad


class Command(BaseCommand):
    help = "Replay game records, and check their deals. Needs no database."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
        parser.add_argument(
            "--json", action="store_true", help="print each last position as a line of JSON"
        )

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        if not settings.configured:  # gettext needs settings, and the site's make a data folder
            settings.configure(USE_I18N=False)
        show = self.show_position if options["json"] else self.show_story
        with translation.override(None):
            failures = [path for path in files if not show(path)]
        if failures:
            raise CommandError(f"{len(failures)} of {len(files)} could not be replayed.")

    def show_position(self, path: Path) -> bool:
        try:
            *_, last = open_record(path).positions()
        except (BadRecord, BadAction) as error:
            action = error.number if isinstance(error, BadAction) else None
            self.stdout.write(json.dumps({"error": why_bad(error), "action": action}))
            return False
        self.stdout.write(json.dumps(write_position(last)))
        return True

    def show_story(self, path: Path) -> bool:
        try:
            for line in tell_game(open_record(path)):
                self.stdout.write(printable(line))
        except (BadRecord, BadAction) as error:
            where = f"move {error.number + 1} is refused: " if isinstance(error, BadAction) else ""
            self.stderr.write(printable(f"{path}: {where}{why_bad(error)}"))
            return False
        return True


def open_record(path: Path) -> Record:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadRecord(Flaw.TOO_LARGE)
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)  # a pipe has no size to ask for
    except OSError as error:
        raise BadRecord(Flaw.UNREADABLE, error=error.strerror) from error
    if len(data) > MAX_BYTES:
        raise BadRecord(Flaw.TOO_LARGE)
    return read_record(data)


def tell_game(record: Record) -> Iterator[str]:
    names = record.players
    yield f"{', '.join(names)} play with {len(record.deck)} cards."
    if record.salt and record.commitment:
        yield f"The deal matches its commitment, {record.commitment}."
    elif record.salt:
        yield f"The deal's commitment is {commit_to(record.deck, record.salt)}."
    elif record.commitment:
        yield "The record has a commitment but no salt, so the deal cannot be checked."
    yield f"The table card is {words.the_card(record.deck[-1])}."
    for position in record.positions():
        for event in words.worth_telling(position.events, result=not record.void):
            yield f"{position.version:>4}  {words.tell(event, names)}"
    if record.abandoned:
        yield "This game was abandoned, and has no result."
    elif record.void:
        yield "This game is void, and has no result."
    elif position.order is None:
        yield f"It is {names[position.turn]}'s turn."


def printable(text: str) -> str:
    """Spell out control characters, so that a name cannot steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
