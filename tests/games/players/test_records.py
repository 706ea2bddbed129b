from pytest_django.asserts import assertContains, assertNotContains

from tests.support.tables import begin

from .test_ratings import beat


def test_a_profile_has_our_record_and_the_listed_games_being_played(client_of, ann, ben, cy):
    for winner, loser in ((ann, ben), (ann, ben), (ben, ann), (cy, ben)):
        beat(winner, loser)
    listed, unlisted = begin(ben, cy, listed=True), begin(ben, cy)

    page = client_of(ann).get("/players/Ben/")

    assertContains(page, "Who finished ahead: you 2, <bdi>Ben</bdi> 1.")
    assertContains(page, listed.pk)
    assertNotContains(page, unlisted.pk)
