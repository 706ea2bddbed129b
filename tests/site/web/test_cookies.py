import pytest

from tests.support.players import Player
from tests.support.site import ZOUAVE, Site

pytestmark = pytest.mark.own_site


def use_every_cookie(visitor, table):
    for page in (table, "/screen/", "/learn/drill/"):
        visitor.look(page)
    visitor.post("/learn/", step=0, do="lift")
    visitor.post("/i18n/setlang/", language="fr")
    visitor.post("/today/")
    return {cookie.name: cookie.value for cookie in visitor.http.cookies.jar}


def test_the_demo_leaves_a_real_sites_cookies_alone_in_the_same_browser(own_site):
    visitor = Player(own_site.url)
    real = use_every_cookie(visitor, Player(own_site.url).signed_up("Zed").open_table())
    assert set(real) == {
        *("sessionid", "csrftoken", "django_language"),
        *("invitation", "screen", "learning", "lesson"),
    }

    with Site([*ZOUAVE, "demo"], ZOUAVE_DATA_DIR="") as demo:
        visitor.url, visitor.cookie_prefix = demo.url, "demo-"
        host = Player(demo.url, cookie_prefix="demo-").signed_up("Zed")
        both = use_every_cookie(visitor, host.open_table())

    assert real.items() <= both.items()
    assert set(both) - set(real) == {f"demo-{name}" for name in real}
