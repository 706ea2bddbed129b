"""Static files: named for their content, compressed once, and cached for good."""

from django.conf import settings
from django.core.management import call_command
from filelock import FileLock
from servestatic.storage import CompressedManifestStaticFilesStorage

HASHED_NAME = r"\.[0-9a-f]{12}\.\w+$"
# The parts of the admin's and htmx's bundles that no page here loads.
UNUSED = ["htmax-*", "htmx-4*", "ext", "select2", "gis"]


class Storage(CompressedManifestStaticFilesStorage):
    support_js_module_import_aggregation = True


def collect() -> None:
    with FileLock(settings.DATA_DIR / "static.lock"):
        call_command("collectstatic", interactive=False, verbosity=0, ignore_patterns=UNUSED)
