import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.support.tables import PASSWORD, make_user
from zouave_site.accounts.models import Name, User


@pytest.mark.django_db
def test_stored_names_that_now_look_alike_both_keep_their_sign_in(client):
    for name in ("Ian", "Other"):
        make_user(name)
    User.objects.filter(username="Other").update(username="lan", name_key="lan")
    Name.objects.all().delete()  # as 1.1.0 left them
    loader = MigrationExecutor(connection).loader
    key = ("accounts", "0004_hold_the_stored_names")

    [holding] = loader.get_migration(*key).operations
    holding.code(loader.project_state(key).apps, connection.schema_editor())

    for name in ("Ian", "lan"):
        client.post("/accounts/login/", {"login": name, "password": PASSWORD})
        assert client.get("/accounts/").context["user"].username == name
        client.logout()
    assert User.objects.name_is_taken("1an")
