from typing import Any

from django.db import migrations

# The words as release 1.2.0 stored them. Any others are kept as if a moderator had typed them.
STOCK_REASONS = {
    "A slip is a mistake like any other, so the call stands.": "slip",
    "The log does not show that the connection caused this, so the call stands.": "connection",
    "The replay bears the ruling out, so the call stands.": "ruled_rightly",
    "The call is struck: what happened was out of the player's hands.": "struck",
    "This game was not a fair one, so it has no result.": "unfair_game",
    "A moderator has looked, and found nothing against the site's rules.": "nothing_found",
    "A moderator has looked, and agrees with the report.": "agreed",
    "These words have no place at the table.": "bad_words",
    "That name has no place on this site.": "bad_name",
    "This circle broke the site's rules.": "bad_circle",
}
SANCTIONS = {
    "Suspend": "suspend",
    "Lift suspension": "lift",
    "Force a new name": "rename",
    "Forbid a former name": "forbid",
}


def _rows(apps: Any, schema_editor: Any, model: str) -> Any:
    return apps.get_model(model).objects.using(schema_editor.connection.alias)


def copy_sanctions_from_the_log(apps: Any, schema_editor: Any) -> None:
    entries = _rows(apps, schema_editor, "admin.LogEntry").filter(
        content_type__app_label="accounts", content_type__model="user"
    )
    for entry in entries.order_by("pk"):
        what, _, reason = entry.change_message.partition(": ")
        if what in SANCTIONS:
            _rows(apps, schema_editor, "games.Sanction").create(
                player_id=int(entry.object_id),
                moderator_id=entry.user_id,
                kind=SANCTIONS[what],
                at=entry.action_time,
                reason=reason,
            )


def store_stock_reasons_as_codes(apps: Any, schema_editor: Any) -> None:
    for model in ("games.Dispute", "games.Sanction"):
        rows = _rows(apps, schema_editor, model)
        for words, code in STOCK_REASONS.items():
            rows.filter(reason=words).update(stock_reason=code, reason="")


def store_stock_reasons_as_words(apps: Any, schema_editor: Any) -> None:
    cases = _rows(apps, schema_editor, "games.Dispute")
    for words, code in STOCK_REASONS.items():
        cases.filter(stock_reason=code).update(stock_reason="", reason=words)


def forget_sanctions(apps: Any, schema_editor: Any) -> None:
    """The log still has them all."""
    _rows(apps, schema_editor, "games.Sanction").delete()


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("games", "0017_stock_reasons_and_sanctions"),
    ]

    operations = [
        migrations.RunPython(copy_sanctions_from_the_log, forget_sanctions),
        migrations.RunPython(store_stock_reasons_as_codes, store_stock_reasons_as_words),
    ]
