"""The systemd units and the wrapper in deploy/."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.support.services import program
from tests.support.site import CHECKOUT
from zouave_site.server.daphne import PING_INTERVAL

pytestmark = pytest.mark.own_site

DEPLOY = CHECKOUT / "deploy"
INSTALLED = "/opt/zouave/.venv/bin/zouave"
SERVICES = ["zouave.service", "zouave-backup.service"]


def analyze(*arguments):
    command = [program("systemd-analyze"), *arguments]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stderr


def test_systemd_accepts_the_units(tmp_path):
    units = [tmp_path / name for name in (*SERVICES, "zouave-backup.timer")]
    for unit in units:
        unit.write_text((DEPLOY / unit.name).read_text().replace(INSTALLED, sys.executable))
    assert "zouave" not in analyze("verify", *units)  # an unknown key is only a warning


@pytest.mark.parametrize("name", SERVICES)
def test_systemd_finds_the_services_well_confined(name):
    assert "zouave" not in analyze("security", "--offline=true", "--threshold=20", DEPLOY / name)


def shell_line(unit, key):
    """A unit's `sh -c` script, as systemd hands it over."""
    script = re.search(rf"^{key}=/bin/sh -c '(.*)'$", (DEPLOY / unit).read_text(), re.M)[1]
    return script.replace("$$", "$").replace("%%", "%")


def test_the_service_does_not_start_without_an_address():
    check = ["/bin/sh", "-c", shell_line("zouave.service", "ExecStartPre")]
    assert subprocess.run(check, env={"ZOUAVE_URL": "https://cards.example.org"}).returncode == 0
    without = subprocess.run(check, env={}, capture_output=True, text=True)
    assert without.returncode != 0
    assert "ZOUAVE_URL: set it" in without.stderr


def test_the_daily_backup_is_named_for_its_weekday():
    script = shell_line("zouave-backup.service", "ExecStart").replace(INSTALLED, "echo")
    said = subprocess.check_output(["/bin/sh", "-c", script], env={"PATH": os.defpath}, text=True)
    assert re.fullmatch(r"backup /var/lib/zouave/backups/[A-Z][a-z]{2}\.zip\n", said)


@pytest.mark.skipif(os.getuid() != 0, reason="Only root can become another user.")
def test_the_wrapper_runs_as_the_service_with_its_settings():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        (folder / "env").write_text("# Ours\n\nZOUAVE_MAIL_FROM=Z <z@a.org>\nEMAIL_URL='a=1&b=$x'")
        (folder / "zouave").write_text(
            'id -un; printf "%s\\n" "$ZOUAVE_DATA_DIR" "$ZOUAVE_MAIL_FROM" "$EMAIL_URL" "$@"'
        )
        (folder / "zouave").chmod(0o644)
        wrapper = (
            (DEPLOY / "zouave")
            .read_text()
            .replace("/etc/zouave.env", f"{folder}/env")
            .replace(
                f"runuser -u zouave -- {INSTALLED}",
                f"{program('runuser')} -u nobody -- sh {folder}/zouave",
            )
        )
        said = subprocess.check_output(["sh", "-c", wrapper, "-", "moderator", "Ann B"], text=True)
    expected = ["nobody", "/var/lib/zouave", "Z <z@a.org>", "a=1&b=$x", "moderator", "Ann B"]
    assert said.splitlines() == expected


def test_nginx_lets_a_socket_be_quiet_from_one_ping_to_the_next():
    timeout = re.search(r"proxy_read_timeout (\d+)s;", (DEPLOY / "nginx.conf").read_text())

    assert int(timeout[1]) > PING_INTERVAL
