import json
from io import StringIO

from allauth.account.models import EmailAddress
from django.core.management import call_command
from pytest_django.asserts import assertContains

from games.moderation import audit, sanctions
from games.players import personal_data
from games.replay.records import record_of
from games.talk import messages
from tests.support.clocks import do_what_is_due
from tests.support.tables import PASSWORD, begin, do, read
from zouave_site.accounts.models import User


def test_the_download_has_the_players_data_and_no_running_deck(client_of, case, ann, ben):
    messages.say(case.game_id, ann, "Mine")
    messages.say(case.game_id, ben, "His")
    finished = begin(ann, ben)
    do(finished, ben, "leave")

    download = client_of(ann).get("/accounts/data.json").getvalue().decode()

    data = json.loads(download)
    assert [message["text"] for message in data["messages"]] == ["Mine"]
    assert data["statements"][0]["text"] == "My thumb slipped."
    assert ["record" in game for game in data["games"]] == [False, True]
    assert case.game.deal.salt not in download
    assert ann.password not in download


def test_the_download_has_the_words_of_a_stock_remark(ann, ben):
    ann.messages.create(game=begin(ann, ben), remark="bravo")

    data = json.loads("".join(personal_data.export(ann)))

    assert [message["text"] for message in data["messages"]] == ["Bravo!"]


def test_a_deleted_account_stores_a_number_and_reads_as_a_former_player(ann, ben, mona):
    game = begin(ann, ben)
    sanctions.suspend(ann, mona, "Rude.")

    personal_data.delete(ann)
    do_what_is_due()

    stored, shown = User.objects.get(pk=ann.pk), f"Former player {ann.pk}"
    assert stored.username == f"#{ann.pk}"
    assert str(stored) == shown
    assert record_of(read(game)).players == [shown, "Ben"]
    assert audit.about(stored).get().object_repr == shown


def test_deleting_takes_the_password(client_of, ann):
    assertContains(
        client_of(ann).post("/accounts/delete/", {"password": "no"}), "not your password"
    )
    assert User.objects.get().username == "Ann"


def test_deleting_removes_the_person_and_keeps_the_games(client, client_of, case, ann, mona):
    game = case.game
    sanctions.suspend(ann, mona, "Rude.")
    sanctions.reinstate(ann, mona, "Served.")
    ann.email = "ann@example.org"
    ann.save()
    EmailAddress.objects.create(user=ann, email=ann.email, verified=True)
    messages.say(game.pk, ann, "I live at number nine.")
    running = begin(ann, mona)

    client_of(ann).post("/accounts/delete/", {"password": PASSWORD})
    do_what_is_due()

    everything = StringIO()
    call_command("dumpdata", exclude=["sessions", "games.game", "games.deal"], stdout=everything)
    for trace in ('"Ann"', '"ann"', "ann@example.org", "number nine", "My thumb"):
        assert trace not in everything.getvalue()
    assert read(running).position.left == (0,)
    assertContains(client.get(f"/games/{game.pk}/replay/?at=2"), f"Former player {ann.pk} places")
    assert client.get("/players/Ann/").status_code == 404
    taken = client.post("/accounts/signup/", {"username": "ANN", "password1": PASSWORD})
    assertContains(taken, "That name is taken")
