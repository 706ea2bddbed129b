import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader


@pytest.mark.django_db(transaction=True)
def test_letters_that_wait_through_an_upgrade_are_given_their_kinds(ann):
    loader = MigrationLoader(connection)
    [key] = (key for key in loader.graph.nodes if key[1].endswith("_kinds_of_letter"))
    migration, before = loader.get_migration(*key), loader.project_state(key, at_end=False)
    with connection.schema_editor() as editor:
        migration.unapply(before.clone(), editor)
    for subject in ("Confirm your address", "Your sign-in code", "Reset your password"):
        before.apps.get_model("games", "Letter").objects.create(
            user_id=ann.pk, subject=f"Zouave: {subject}", confirms=subject.startswith("Confirm")
        )

    with connection.schema_editor() as editor:
        migration.apply(before, editor)

    kinds = [letter.kind for letter in ann.letters.order_by("pk")]
    assert kinds == ["confirmation", "code", "reset"]
