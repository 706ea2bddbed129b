from django.conf import settings

from games.models import Notice
from games.moderation import disputes, reports, rulings
from games.notices import push_service
from tests.support.receivers import give_address
from tests.support.site import Site, eventually
from tests.support.tweaks import push_to_loopback_only

from .scenes import look, seen_game, zouave


def test_a_running_server_makes_its_key_and_sends_by_mail_and_push(
    transactional_db, mail, service, client_of, mona, ann, ben
):
    for name in ("push-key", "manifest.json", "last-address"):  # as before a first start
        (settings.DATA_DIR / name).unlink(missing_ok=True)
    push_service.site_key.cache_clear()
    give_address(mona)
    phone = service.phone().subscribe(client_of(mona))
    reports.file(seen_game(ann, ben), ann, "Written before the start.")

    with Site(tweaks=[push_to_loopback_only], EMAIL_URL=f"smtp://127.0.0.1:{mail.port}") as site:
        site.visitor().post("/accounts/password/reset/", email=ann.email)
        eventually(lambda: mail.to(ann) and not Notice.objects.filter(kind="case").exists())
        assert "Traceback" not in site.log

    assert mail.subjects(ann) == ["Reset your password"]
    assert mail.subjects(mona) == phone.titles == ["A case waits for a moderator"]
    assert phone.requests[0]["Authorization"].endswith(push_service.public_key())


def test_a_case_and_its_ruling_are_told_by_mail_and_by_push(
    mail, service, wait, client_of, mona, ann, ben
):
    give_address(mona)
    game = zouave(ann, ben)
    look(game, ann, ben)
    phones = {user: service.phone().subscribe(client_of(user)) for user in (mona, ann, ben)}

    case = disputes.dispute_call(game.pk, 0, ann, "slip", "Oops.")
    wait(seconds=1)
    rulings.rule(case, mona, "overturn", "Fair enough.")
    wait(seconds=1)

    ruled = "A moderator overturned the disputed call in your game with"
    told = {
        mona: ["A case waits for a moderator"],
        ann: [f"{ruled} Ben"],
        ben: ["Ann disputes a call in your game with Ann", f"{ruled} Ann"],
    }
    for user, expected in told.items():
        heard = [title.removesuffix(", and more news") for title in mail.subjects(user)]
        assert (heard, phones[user].titles) == (expected, mail.subjects(user))
    assert "Fair enough." in phones[ann].pushes[0]["body"]
