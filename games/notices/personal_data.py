"""What notices hold about a player."""

from games.daily import notices
from zouave_site.accounts.models import User

from . import reach


def export(user: User) -> dict[str, object]:
    """Without the devices' keys or the letters' links, which would be as good as a password."""
    return {
        "how_often": reach.frequencies(user),
        "daily_deal": notices.is_wanted(user),
        "devices": list(user.devices.values("endpoint", "added_at")),
        "waiting": list(user.notices.values("medium", "kind", "game", "ready_at")),
        "waiting_account_mail": list(user.letters.values("to", "subject", "written_at")),
    }


def forget(user: User) -> None:
    notices.choose(user, wanted=False)
    user.inboxes.all().delete()
    user.notices.all().delete()
    user.devices.all().delete()
    user.letters.all().delete()
