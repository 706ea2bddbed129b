from games.daily import runs
from games.play import bots, taps, writer
from games.rules import Call
from games.rules.actions import write_action
from games.rules.referee import findings
from tests.support.tables import read, store_a_short_deal, watch


def sees_a_mistake(table):
    return bool(findings(table.view.open))


def play_run(user, day=None, **manner):
    """Play a date's deal to its end. If none has been chosen yet, it is a short one."""
    store_a_short_deal(day or user.today)
    run = runs.begin_or_resume(user, day)
    play_out(run.game, user, **manner)
    run.refresh_from_db()
    return run


def play_out(
    game, user, *, calls=sees_a_mistake, places=bots.right_move, each_step=lambda table: None
):
    """Without a fault, unless told otherwise."""
    while (table := read(game)).is_playing:
        version = table.game.version
        if table.has_look_due:
            each_step(table := watch(game, user))
            if not (calls(table) and 0 in table.view.callers):
                taps.let_stand(game.pk, user.pk, version)
                continue
            action = Call(0)
        else:
            each_step(table)
            action = places(table.view)
        writer.submit(game.pk, user.pk, write_action(action), version)
