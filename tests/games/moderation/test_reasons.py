from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.db import connection

from games.models import Dispute, Sanction
from games.models.moderation import StockReason
from games.moderation import audit, disputes, reports, rulings, sanctions

BAD_NAME = "That name has no place on this site."

migration = import_module("games.migrations.0018_fill_in_stock_reasons_and_sanctions")


def migrate():
    for operation in migration.Migration.operations:
        operation.code(apps, connection.schema_editor())


@pytest.fixture
def case(ann, ben):
    return reports.file(ben, ann, "The name.")


@pytest.mark.parametrize(
    ("words", "stored"),
    [(BAD_NAME, ("bad_name", "")), (f"{BAD_NAME} Truly.", ("", f"{BAD_NAME} Truly."))],
)
def test_a_stock_reason_is_stored_as_a_code_unless_it_was_edited(
    case, ann, ben, mona, words, stored
):
    for _ in range(2):  # A form that is sent again changes nothing.
        rulings.rule(case, mona, "rename", words)

    for row in (Dispute.objects.get(), Sanction.objects.get()):
        assert (row.stock_reason, row.reason) == stored
        assert row.reason_shown == words
    assert sanctions.reason_for(sanctions.RENAME, ben) == words
    assert disputes.export(ann)[0]["reason"] == words
    assert [entry.change_message for entry in LogEntry.objects.all()] == [
        f"Force a new name: {words}"
    ] * 2


@pytest.mark.parametrize(
    ("words", "stored"),
    [*((stock.label, (stock, "")) for stock in StockReason), ("Mine.", ("", "Mine."))],
)
def test_a_stored_case_reads_the_same_after_the_migration(case, words, stored):
    Dispute.objects.update(ruling="dismiss", reason=words)

    migrate()

    case.refresh_from_db()
    assert (case.stock_reason, case.reason) == stored
    assert case.reason_shown == words


def test_the_migration_finds_every_sanction_in_the_log_and_nothing_else(case, ben, mona):
    audit.note(mona, ben, "Suspend", "Spam: twice.\nAnd rude.")
    audit.note(mona, ben, "Lift suspension", "Sorry.")
    audit.note(mona, ben, "Force a new name", BAD_NAME)
    audit.note(mona, ben, "Forbid a former name", "Vile.")
    logged = list(audit.about(ben).values("action_time", "change_message"))
    audit.note(mona, ben, "Reset link", "made at the desk")
    audit.note(mona, case, "Force a new name", "A ruling.")

    migrate()

    assert sanctions.export(ben) == logged
    assert list(Sanction.objects.values_list("kind", "stock_reason", "moderator")) == [
        ("forbid", "", mona.pk),
        ("rename", "bad_name", mona.pk),
        ("lift", "", mona.pk),
        ("suspend", "", mona.pk),
    ]
    assert sanctions.reason_for(sanctions.SUSPEND, ben) == "Spam: twice.\nAnd rude."
