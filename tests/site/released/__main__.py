import os
import tempfile
from importlib.metadata import version

import django
from django.core.management import call_command

from . import FOLDER

with tempfile.TemporaryDirectory() as folder:
    os.environ |= {"DJANGO_SETTINGS_MODULE": "zouave_site.settings", "ZOUAVE_DATA_DIR": folder}
    os.environ |= dict.fromkeys(("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "ZOUAVE_URL"), "")
    django.setup()

    from games import demo
    from tests.support.tables import PASSWORD
    from zouave_site.accounts.models import User

    from .replays import replays

    call_command("migrate", verbosity=0)
    demo.fill_site()
    for user in User.objects.all():
        user.set_password(PASSWORD)
        user.save()
    call_command("backup", FOLDER / f"{version('zouave')}.zip")
    (FOLDER / f"{version('zouave')}.json").write_text(replays() + "\n")
