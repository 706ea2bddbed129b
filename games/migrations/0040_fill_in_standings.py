"""Gives each running game that has no `standing` one, of the last moment that everyone may see.
Adds who has a place, has left and is away, as it does for every deal of a match."""

from itertools import pairwise
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

from games import rules
from games.rules.actions import read_action
from games.rules.cards import read_cards


def fill_in(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    games, deals, moves = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Game", "Deal", "Move")
    )
    lacking = games.filter(status="playing", standing={})
    for pk, seat_count, veiled_from in lacking.values_list("pk", "seat_count", "veiled_from"):
        dealt = rules.deal(read_cards(deals.get(game=pk).deck), seat_count)
        written = moves.filter(game=pk).order_by("number").values_list("written", flat=True)
        positions = list(rules.positions(dealt, map(read_action, written)))
        seen = positions if veiled_from is None else positions[: veiled_from + 1]
        standing = {
            "cards": [seen[-1].card_count(seat) for seat in dealt.seats],
            "out": list(seen[-1].out),
            "calls": len(seen[-1].calls),
            "news": _news(seen, positions[-1].overturned),  # a ruling is never veiled
        }
        if (out := positions[-1].out) != seen[-1].out:  # and nor is going out
            news = {"what": "out", "seat": out[-1], "accused": None}
            standing |= {"out": list(out), "news": news}
        games.filter(pk=pk).update(standing=standing)
    for game in games.filter(Q(status="playing") | Q(match__isnull=False)).iterator():
        games.filter(pk=game.pk).update(standing=game.standing | _of_seats(game))


def _of_seats(game: Any) -> dict[str, list[int]]:
    seats = list(game.seats.order_by("number"))
    left = [seat.number for seat in seats if seat.left]
    if game.status == "playing":
        placed = [number for number in game.standing["out"] if number not in left]
    else:
        placed = [number for _, number in sorted((s.place, s.number) for s in seats if s.place)]
    away = [seat.number for seat in seats if seat.stand_in and not seat.left]
    return {"placed": placed, "left": left, "away": away}


def _news(seen: list[rules.Position], overturned: frozenset[int]) -> dict[str, Any] | None:
    for after, before in pairwise(reversed(seen)):
        if after.out != before.out:
            return {"what": "out", "seat": after.out[-1], "accused": None}
        if len(after.calls) > len(before.calls):
            call = after.calls[-1]
            what = "catch" if call.finding else "false call"
            news = {"what": what, "seat": call.by, "accused": call.accused}
            return None if call.number in overturned else news
    return None


class Migration(migrations.Migration):
    dependencies = [("games", "0039_kinds_of_notice")]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="standing",
            field=models.JSONField(
                blank=True,
                default=dict,
                help_text="Cards left and the last news, as everyone may see them.",
            ),
        ),
        migrations.RunPython(fill_in, migrations.RunPython.noop),
    ]
