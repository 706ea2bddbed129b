import re

import httpx
import pytest

from games.models import Dispute
from tests.support.site import ZOUAVE, Site, eventually


@pytest.mark.own_site
def test_the_demo_has_cases_of_each_kind_and_a_host_and_leaves_a_real_site_alone(tmp_path):
    real = {"ZOUAVE_DATA_DIR": tmp_path / "real", "DATABASE_URL": f"sqlite:///{tmp_path}/real.db"}
    with (
        Site([*ZOUAVE, "demo"], **real) as site,
        httpx.Client(base_url=site.url, trust_env=False, follow_redirects=True) as browser,
    ):

        def desk_of(name, address):
            password = eventually(lambda: re.search(rf"{name} +(\w+)", site.log))[1]
            browser.cookies.clear()
            browser.get("/accounts/login/")
            form = {"csrfmiddlewaretoken": browser.cookies["demo-csrftoken"], "password": password}
            browser.post("/accounts/login/", data=form | {"login": name})
            return browser.get(address).text

        kinds = re.findall(r"Case \d+: ([a-z ]+)<", desk_of("Mona", "/admin/games/dispute/"))
        assert all(kinds.count(kind.label.lower()) >= 2 for kind in Dispute.Kind)
        assert "/admin/games/house/" in desk_of("Hal", "/admin/")
        assert "<dt>Games</dt>\n<dd>\n4\n</dd>" in browser.get("/players/Ann/").text
    assert list(tmp_path.iterdir()) == []
