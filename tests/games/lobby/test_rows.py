from games.lobby.rows import row_for
from games.players import holidays
from tests.support.tables import begin, open_table, read
from zouave_site.accounts.models import User


def labels(game, viewer=None):
    return row_for(read(game).game, None, viewer and viewer.pk).labels


def test_seen_from_outside_a_game_says_your_turn_only_to_the_player_it_waits_for(ann, ben):
    game = begin(ann, ben)

    assert labels(game, ann)[0] == '<em class="warning">Your turn</em>'
    assert labels(game, ben)[0] == labels(game)[0] == "<bdi>Ann</bdi> to play"


def test_a_name_in_a_label_stays_text(time, ann, ben):
    playing, waiting = begin(ann, ben), open_table(ann)
    holidays.begin(ann, 2)
    User.objects.filter(pk=ann.pk).update(username="<i>%s")

    assert "<bdi>&lt;i&gt;%s</bdi> to play" in labels(playing)
    assert "<bdi>&lt;i&gt;%s</bdi> is on holiday until 3 March" in labels(waiting)
