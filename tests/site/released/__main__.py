import json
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

    from .community import fill_site
    from .replays import replays

    call_command("migrate", verbosity=0)
    name = version("zouave")
    (FOLDER / f"{name}-sign-ins.json").write_text(json.dumps(fill_site()) + "\n")
    call_command("backup", FOLDER / f"{name}.zip")
    (FOLDER / f"{name}.json").write_text(replays() + "\n")
