"""A small site as a release left it, which every later release must be able to carry on.

`python -m tests.site.released` plays one for the version in pyproject.toml. A released version's
files never change. The keys in them guard nothing.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
BACKUPS = sorted(FOLDER.glob("*.zip"), key=lambda file: [*map(int, file.stem.split("."))])
OLDEST, LATEST = BACKUPS[0], BACKUPS[-1]
