import pytest
from pytest_django.asserts import assertContains, assertNotContains

from games.circles import members, rounds
from games.models import Circle, Dispute
from games.moderation import reports, rulings, sanctions
from games.players import personal_data, renaming
from games.words import Refused
from tests.support.tables import make_user


@pytest.fixture
def rude(time):
    return make_user("Rude Word")


@pytest.fixture
def circle(ann, ben, cy):
    made = members.create(ann, "Rude Words")
    for member in (ben, cy):
        members.join(made, member)
    return made


def at_the_desk(case):
    return f"/admin/games/dispute/{case.pk}/change/"


def test_a_player_who_has_changed_a_reported_name_keeps_the_new_and_loses_the_old(
    client_of, time, rude, ann, mona
):
    case = reports.file(rude, ann, "The name.")
    renaming.choose(rude, "Polite")
    assertContains(client_of(mona).get(at_the_desk(case)), "is “Polite” by now, and keeps")

    rulings.rule(case, mona, "rename", "It is obscene.")

    time.passes(days=31)
    with pytest.raises(Refused, match="is taken"):
        renaming.choose(rude, "Rude Word")
    assert (rude.username, rude.must_choose_a_name) == ("Polite", False)
    assert not rude.notices.exists()


def test_a_look_alike_is_no_escape_from_a_report(rude, ann, mona):
    case = reports.file(rude, ann, "The name.")
    renaming.choose(rude, "rude.word")

    rulings.rule(case, mona, "rename", "It is obscene.")

    rude.refresh_from_db()
    assert rude.must_choose_a_name


def test_taking_a_name_answers_its_other_reports_but_not_the_moderators_own(
    client_of, rude, ann, ben, cy, mona
):
    first, second, own = (reports.file(rude, by, "The name.") for by in (ann, ben, mona))
    renaming.choose(rude, "Polite")
    later = reports.file(rude, cy, "He sells watches.")
    assertContains(client_of(mona).get(at_the_desk(first)), "That closes 1 other case.")

    rulings.rule(first, mona, "rename", "It is obscene.")

    assert set(Dispute.objects.open()) == {own, later}
    second.refresh_from_db()
    assert (second.ruling, second.reason) == ("rename", "It is obscene.")


@pytest.mark.parametrize("has_chosen", [False, True])
def test_a_report_of_a_name_that_is_gone_takes_no_other(rude, ann, mona, has_chosen):
    case = reports.file(rude, ann, "The name.")
    sanctions.take_name_away(rude, mona, "It is obscene.", "Rude Word")
    if has_chosen:
        renaming.choose(rude, "Polite")
    name = rude.username

    rulings.rule(case, mona, "rename", "So it is.")

    rude.refresh_from_db()
    assert rude.username == name


def test_a_forced_name_cannot_be_chosen_or_taken_away(client_of, rude, ann, mona):
    sanctions.take_name_away(rude, mona, "It is obscene.", "Rude Word")

    for name in (rude.username, rude.username.upper()):
        reply = client_of(rude).post("/accounts/name/", {"username": name})
        assertContains(reply, "That is the name that you were given.")
    case = reports.file(rude, ann, "Still rude.")
    assertNotContains(client_of(mona).get(at_the_desk(case)), "Force a new name</strong>")


def test_a_circle_that_has_changed_its_name_keeps_the_new(circle, ann, ben, cy, mona):
    case, _ = (reports.file(circle, by, "The name.") for by in (ben, cy))
    rounds.change_setup(circle, ann, name="Polite Words")

    rulings.rule(case, mona, "rename", "It is obscene.")

    assert Circle.objects.get().name == "Polite Words"
    assert not Dispute.objects.open().exists()


def test_a_circle_reported_under_a_stock_name_keeps_the_one_chosen_since(circle, ann, ben, mona):
    members.take_name_away(circle)
    case = reports.file(circle, ben, "Still rude.")
    rounds.change_setup(circle, ann, name="Polite Words")

    rulings.rule(case, mona, "rename", "It is obscene.")

    assert (case.reported_name, Circle.objects.get().name) == ("Our circle", "Polite Words")


def test_a_circle_can_lose_its_name_after_its_organiser_has_gone(circle, ann, ben, mona):
    case = reports.file(circle, ben, "The name.")
    personal_data.delete(ann)

    rulings.rule(case, mona, "rename", "It is obscene.")

    assert Circle.objects.get().name_shown == "Our circle"


def test_closing_a_circle_answers_its_other_reports(circle, ben, cy, mona):
    case, _ = (reports.file(circle, by, "A den of cheats.") for by in (ben, cy))

    rulings.rule(case, mona, "close", "So it is.")

    assert [case.ruling for case in Dispute.objects.all()] == ["close", "close"]
