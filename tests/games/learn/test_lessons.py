import re
from itertools import product

import pytest

from games import rules
from games.learn.attempts import Attempt
from games.learn.exercise import LEARNER
from games.learn.lessons import LESSONS
from games.models import Run
from games.rules import Call, Lift, Place
from games.rules.cards import full_deck
from games.rules.referee import belongs
from zouave_site.accounts.models import User

from .pages import carried, fields_of, press, prompt_of

BY_SLUG = {lesson.slug: lesson for lesson in LESSONS}
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=BY_SLUG)


def answers(lesson):
    return [Attempt(lesson, step).right for step in range(len(lesson.tasks))]


def test_the_rules_give_each_lesson_the_answers_that_its_words_ask_for():
    found = {
        lesson.slug: [next(iter(fields_of(answer).values())) for answer in answers(lesson)]
        for lesson in LESSONS
    }

    assert found == {
        "raise-the-table": ["lift", "table:0", "table:0"],
        "new-pile": ["table:new"],
        "second-pack": ["own"],
        "anothers-pack": ["side:1", "side:2"],
        "first-to-the-left": ["side:1"],
        "table-first": ["table:0"],
        "the-ring": ["table:0", "side:2"],
        "call-a-mistake": ["call"],
        "false-call": ["lift"],
    }


@each_lesson
def test_a_lesson_is_laid_out_with_one_whole_pack(lesson):
    layout = lesson.start.layout
    piles = [*layout.table, *(packs.first + packs.second for packs in layout.seats)]
    cards = [card for pile in piles for card in pile] + ([layout.held] if layout.held else [])

    assert sorted(cards, key=str) == sorted(full_deck(52), key=str)


@each_lesson
def test_every_wrong_answer_is_explained_and_can_be_put_right(lesson):
    for step, right in enumerate(answers(lesson)):
        attempt = Attempt(lesson, step)
        view = rules.view_of(attempt.position)
        offered = [Place(LEARNER, spot) for spot in view.spots] or [Lift(LEARNER)]
        offered += [Call(LEARNER)] if LEARNER in view.callers else []
        if view.held:
            assert len(belongs(view.tops, LEARNER, view.held)) == 1
        for wrong in set(offered) - {right}:
            missed = attempt.answered(wrong)
            assert missed.step == step
            assert re.search("belonged on|made no mistake", missed.prompt)
            assert missed.answered(right) == Attempt(lesson, step + 1)


def test_the_lessons_lead_to_todays_deal_without_an_account_javascript_or_the_database(client):
    address = "/learn/"
    for lesson in LESSONS:
        page = client.get(address)
        for task, answer in zip(lesson.tasks, answers(lesson), strict=True):
            assert prompt_of(page) == task
            assert 'id="go-on"' not in page.text
            page = press(client, page, **fields_of(answer))
        assert prompt_of(page) == lesson.moral
        onward = re.search(r'id="go-on" (?:href="([^"]+)"|form="plain")', page.text)
        address = onward[1]

    assert address is None
    assert 'id="plain" method="post" action="/today/"' in page.text
    assert set(client.cookies) == {"csrftoken", "lesson"}
    assert prompt_of(client.get("/learn/")) == LESSONS[0].tasks[0]


def go_on_from_the_last_lesson(client):
    page = client.get(f"/learn/{LESSONS[-1].slug}/")
    for answer in answers(LESSONS[-1]):
        page = press(client, page, **fields_of(answer))
    assert 'id="go-on" form="plain">Play today' in page.text
    return client.post(re.search('id="plain" method="post" action="(.*?)"', page.text)[1])


@pytest.mark.parametrize(
    ("who", "signup"),
    [("visitor", "open"), *product(["guest", "player"], ["open", "invite"])],
)
def test_the_last_lessons_next_step_begins_todays_deal(client, settings, ann, who, signup):
    settings.SIGNUP = signup
    if who != "visitor":
        client.force_login(ann if who == "player" else User.objects.create_guest(time_zone=""))

    reply = go_on_from_the_last_lesson(client)

    assert reply.url == Run.objects.get().game.get_absolute_url()
    assert client.get(reply.url).status_code == 200


def test_on_a_site_by_invitation_it_asks_a_visitor_to_sign_in_for_todays_deal(db, client, settings):
    settings.SIGNUP = "invite"

    assert go_on_from_the_last_lesson(client).url == "/accounts/login/?next=/today/"


def test_a_wrong_placement_leaves_the_card_in_hand_and_points_to_its_place(client):
    page = client.get("/learn/second-pack/")
    assert "data-hint" not in page.text

    page = press(client, page, on="table:0")

    assert prompt_of(page) == (
        "The queen did not fit on the table's 7: it belonged on your own second pack. "
        "A table pile takes only one above. Try again."
    )
    assert 'data-pile="hand" data-card="QS"' in page.text
    assert 'data-hint="own"' in page.text


def test_a_false_call_is_played_out_so_that_its_cost_is_seen():
    attempt = Attempt(BY_SLUG["false-call"]).answered(Call(LEARNER))

    assert attempt.shown.card_count(LEARNER) == attempt.position.card_count(LEARNER) + 2
    assert not attempt.is_done


def test_htmx_gets_the_table_alone(client):
    reply = press(client, client.get("/learn/"), htmx=True, do="lift")

    assert reply.text.startswith('<div id="table"')
    assert carried(reply) == {"step": "1"}


@pytest.mark.parametrize(
    ("sent", "why"),
    [
        ({"do": "lift"}, "no such step"),
        ({"step": "-1", "do": "lift"}, "no such step"),
        ({"step": "9" * 5000, "do": "lift"}, "no such step"),
        ({"step": "3", "on": "own"}, "This lesson is done."),
        ({"step": "0"}, "not a lift, a placement or a call"),
        ({"step": "0", "do": "leave"}, "not a lift, a placement or a call"),
        ({"step": "0", "do": "call"}, "No placement is open"),
        ({"step": "1", "on": "table:7"}, "does not exist"),
        ({"step": "1", "on": "<b>"}, "must be own"),
    ],
)
def test_input_that_is_no_answer_is_refused_with_a_reason(client, sent, why):
    page = client.post("/learn/", sent)
    reply = client.post("/learn/", sent, headers={"HX-Request": "true"})

    assert page.status_code == 400
    assert why in page.text
    assert "<b>" not in page.text
    assert why in reply["HX-Trigger"]
    assert 'id="table"' in reply.text


def test_there_is_no_page_for_an_unknown_lesson(db, client):
    assert client.get("/learn/cheating/").status_code == 404


def test_the_lessons_remember_where_the_learner_was(client):
    press(client, client.get("/learn/new-pile/"), htmx=True, on="table:new")

    page = client.get("/learn/")

    assert prompt_of(page) == BY_SLUG["second-pack"].tasks[0]
    assert 'action="/learn/second-pack/"' in page.text
    assert prompt_of(client.get("/learn/raise-the-table/")) == LESSONS[0].tasks[0]
    client.cookies["lesson"] = "one that has gone"
    assert prompt_of(client.get("/learn/")) == LESSONS[0].tasks[0]


def test_looking_back_at_a_finished_lesson_leaves_it_finished(client):
    press(client, client.get("/learn/new-pile/"), htmx=True, on="table:new")

    client.get("/learn/new-pile/")

    assert 'action="/learn/second-pack/"' in client.get("/learn/").text
