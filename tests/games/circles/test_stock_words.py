"""What the site itself says in a circle is stored as a code."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from pytest_django.asserts import assertContains, assertNotContains

from games.circles import members
from games.models import Circle, Message
from games.models.talk import Remark
from games.moderation import reports, rulings
from tests.support.tables import begin

WARNING = "A moderator took this circle"
SETUP = {"every": 7, "pace": "3d", "glance": "on", "deck_size": 28, "snap": 5}


@pytest.fixture
def unnamed(circle, ben, mona):
    rulings.rule(reports.file(circle, ben, "The name."), mona, "rename", "It is obscene.")
    return circle


def test_the_plain_name_stays_the_sites_while_the_organiser_leaves_it_in_its_box(
    client_of, unnamed, ann
):
    client, address = client_of(ann), f"{unnamed.get_absolute_url()}setup/"
    assertContains(client.get(address), 'value="Our circle"')

    page = client.post(address, SETUP | {"name": "Our circle"}, follow=True)

    assert Circle.objects.values_list("name", "stock_name", "every").get() == ("", "plain", 7)
    assertContains(page, WARNING)


def test_a_new_name_takes_the_place_of_the_plain_one(client_of, unnamed, ann):
    address = f"{unnamed.get_absolute_url()}setup/"

    page = client_of(ann).post(address, SETUP | {"name": "Polite Words"}, follow=True)

    assertContains(page, '<h1 id="circle-name"><bdi>Polite Words</bdi></h1>', html=True)
    assertNotContains(page, WARNING)


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_gives_codes_to_the_sites_words_and_leaves_the_players_own(unnamed, ann, ben):
    members.close(members.create(ann, "Gone"))
    for name in ("Our circle", "A closed circle"):
        members.create(ben, name)
    for text in (Remark.BRAVO, "Bravo! Again!"):
        members.say(unnamed, ann, text)
    loader = MigrationLoader(connection)
    [key] = (key for key in loader.graph.nodes if "fill_in_stock_remarks" in key[1])
    migration, before = loader.get_migration(*key), loader.project_state(key, at_end=False)
    circles = Circle.objects.order_by("pk").values_list("name", "stock_name")
    messages = Message.objects.order_by("pk").values_list("text", "remark")
    with connection.schema_editor() as editor:
        migration.unapply(before.clone(), editor)
    assert list(circles.all()) == [("Our circle", ""), ("A closed circle", "")] * 2
    assert list(messages.all()) == [("Bravo!", ""), ("Bravo! Again!", "")]

    with connection.schema_editor() as editor:
        migration.apply(before, editor)

    assert list(circles) == [
        ("", "plain"),
        ("", "closed"),
        ("Our circle", ""),
        ("A closed circle", ""),
    ]
    assert list(messages) == [("", "bravo"), ("Bravo! Again!", "")]


def test_the_upgrade_frees_a_tables_circle_from_its_makers_language(ann, ben):
    made_at_a_table = members.create(ann, "Der Montagskreis", origin=begin(ann, ben))
    named_so = members.create(ben, "Der Montagskreis")
    migration = import_module("games.migrations.0036_fill_in_weekday_names")

    migration.fill_in(apps, connection.schema_editor())

    for circle, name in ((made_at_a_table, "The Monday Circle"), (named_so, "Der Montagskreis")):
        circle.refresh_from_db()
        assert circle.name_shown == name
