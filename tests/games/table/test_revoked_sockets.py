from games.models import moderators
from tests.support.tables import begin
from tests.support.tweaks import catch_up_often, tweaked

from .test_sockets import closing_code, frame


@tweaked(catch_up_often)
def test_a_revoked_socket_closes_even_if_word_of_it_was_lost(site, ann, ben, mona):
    game = begin(ann, ben)
    with (
        site.visitor(ann).watch(game) as player,
        site.visitor(mona).watch(game) as moderator,
    ):
        frame(player)
        frame(moderator)

        # Both in this process, so no message reaches the server.
        ann.is_active = False
        ann.save()
        moderators.dismiss(mona)

        assert closing_code(player) == closing_code(moderator) == 4401
