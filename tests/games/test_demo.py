import re

import httpx
import pytest

from tests.support.site import ZOUAVE, Site, eventually


@pytest.mark.own_site
def test_the_demo_has_a_waiting_dispute_and_leaves_a_real_site_alone(tmp_path):
    real = {"ZOUAVE_DATA_DIR": tmp_path / "real", "DATABASE_URL": f"sqlite:///{tmp_path}/real.db"}
    with (
        Site([*ZOUAVE, "demo"], **real) as site,
        httpx.Client(base_url=site.url, trust_env=False, follow_redirects=True) as browser,
    ):
        password = eventually(lambda: re.search(r"Mona +(\w+)", site.log))[1]
        browser.get("/accounts/login/")
        form = {"csrfmiddlewaretoken": browser.cookies["demo-csrftoken"], "password": password}
        browser.post("/accounts/login/", data=form | {"login": "Mona"})

        assert "Case 1: disputed call" in browser.get("/admin/games/dispute/").text
        assert "<dt>Games</dt>\n<dd>\n4\n</dd>" in browser.get("/players/Ann/").text
    assert list(tmp_path.iterdir()) == []
