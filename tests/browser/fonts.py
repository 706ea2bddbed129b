"""What fits on a line depends on the font, so the browsers are shown these and no others."""

import subprocess
from functools import cache
from pathlib import Path

from django.conf import settings

from tests.support.services import lacking, program

# Debian's fonts-dejavu-core. They are wider than any phone's.
FACES = ("Sans", "Sans-Bold", "SansMono", "SansMono-Bold", "Serif", "Serif-Bold")
DEJAVU = [f"DejaVu{face}.ttf" for face in FACES]
CHINESE = "wqy-microhei.ttc"  # a test that writes Chinese asks for `chinese_font`
CONFIG = """<fontconfig>
  <dir>{folder}</dir>
  <cachedir>{folder}/cache</cachedir>
  <alias><family>serif</family><prefer><family>DejaVu Serif</family></prefer></alias>
  <alias><family>sans-serif</family><prefer><family>DejaVu Sans</family></prefer></alias>
  <alias><family>system-ui</family><prefer><family>DejaVu Sans</family></prefer></alias>
  <alias><family>monospace</family><prefer><family>DejaVu Sans Mono</family></prefer></alias>
</fontconfig>"""


@cache
def installed():
    listed = subprocess.check_output([program("fc-list"), "--format", "%{file}\n"], text=True)
    return {file.name: file for file in map(Path, listed.splitlines())}


def require(*names):
    for name in names:
        if name not in installed():
            lacking(f"the font {name}")


@cache
def environment():
    """For a browser's process."""
    require(*DEJAVU)
    (folder := settings.DATA_DIR / "fonts").mkdir()
    for name in installed().keys() & {*DEJAVU, CHINESE}:
        (folder / name).symlink_to(installed()[name])
    (folder / "fonts.conf").write_text(CONFIG.format(folder=folder))
    return {"FONTCONFIG_FILE": str(folder / "fonts.conf")}
