import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils.html import strip_tags

from games.models import Notice
from games.players import personal_data, renaming
from games.words import Refused
from tests.support.reading import worded
from tests.support.tables import PASSWORD, begin, do, make_user
from zouave_site.accounts import names
from zouave_site.accounts.models import User

# ruff: noqa: RUF001 (look-alike letters are the point here)


def sign_up(name):
    return Client().post("/accounts/signup/", {"username": name, "password1": PASSWORD})


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Иван Петров",
            "Σοφία",
            "محمد",
            "مُحَمَّد",
            "דוד",
            "山田たろう",
            "김민수",
            "王芳",
            "さとうー",
        ),
        *(
            "प्रिया",
            "สมชาย",
            "Nguyễn Ánh",
            "Ōtomo 2",
            "Abbot",
            "Badminton",
            "D'Artagnan",
            "ကျော်",
            "ジョン・スミス",
            "Botond",
            "Falstaff",
            "J.R.R.",
        ),
    ],
)
def test_a_name_in_any_script_signs_up_and_in(db, name):
    assert sign_up(name).status_code == 302

    client = Client()
    client.post("/accounts/login/", {"login": f" {name.upper()} ", "password": PASSWORD})

    assert (
        client.get(client.get("/accounts/").context["user"].get_absolute_url()).status_code == 200
    )


@pytest.mark.parametrize(
    ("taken", "tried"),
    [
        *(("Ace", "Асе"), ("Ace", "АСЕ"), ("Ian", "lan"), ("Bill", "BlLL"), ("Oscar", "0scar")),
        *(
            ("Mary", "rnary"),
            ("Ann Lee", "Ann_Lee"),
            ("Ann", "Ａｎｎ"),
            ("Ann", "𝐀nn"),
            ("Ian", "ıan"),
        ),
        *(("Ann", "A\u200bnn"), ("Ann", "Ann\u3164"), ("Ann", "A\ufe0fnn"), ("Ann", "\u202eAnn")),
        *(
            ("Иван", "ИВАН"),
            ("ПАПА", "ΠΑΠΑ"),
            ("タロ", "夕口"),
            ("محمد", "محـمد"),
        ),
        *(
            ("Renée", "Rene\u0301e"),
            ("Tim", "Ti\u0307m"),
            ("Ale", "ᎪᏞᎬ"),
            ("Tom", "том"),
            ("Борис", "борис."),
        ),
        *(("Alice", "AIice"), ("Alice", "aIice"), ("Alice", "A1ice"), ("Alice", "Al1ce")),
        *(("Alice", "ALlCE"), ("AIice", "Alice"), ("lan", "Ian"), ("Lan", "lan."), ("Ila", "lla")),
        *(("Coco", "Сосо"), ("Mike", "ΜΙΚΕ"), ("McIntyre", "Mclntyre"), ("Élise", "ÉIise")),
        *(("Ann", f"Ann{speck}") for speck in "\u02cc\u02c6\u02d1\ua717\ua78c\u2018\u30fb\u30a0"),
        *(("Renée", "René\u0301e"), ("Zoë", "Zoë\u200d"), ("葛城", "葛\U000e0100城")),
        *(("דניאל", "דנ׳אל"), ("דניאל", "דנ\u02c8אל"), ("דוד", "דָּוִד"), ("בת שבע", "בת־שבע")),
        *(("علیرضا", "علی\u200cرضا"), ("علی", "علي"), ("علي", "علي٠"), ("أزهار", "أز٥ار")),
        *(("İrem", "irem"), ("‘Ofa", "ʻOfa"), ("น้ำ", "น้\u0e4d\u0e32")),
    ],
)
def test_no_name_can_pass_for_another_players(db, taken, tried):
    make_user(taken)

    assert "could pass for another player" in sign_up(tried).text


@pytest.mark.parametrize(
    "pair",
    [
        *(("Renée", "Renee"), ("Иван", "Ivan"), ("דוד", "דן"), ("Ila", "Lia"), ("Kai", "Kal")),
        *(("Ian", "Lan"), ("İan", "Lan"), ("Al", "Ai"), ("KAI", "Kal"), ("Ann 1", "Anni")),
        *(("Michał", "Michal"), ("Søren", "Soren"), ("Đan", "Dan"), ("Żaneta", "Zaneta")),
        *(("גל", "גיל"), ("עידו", "עידן"), ("پریا", "ثریا"), ("علي١", "علي١٠")),
        *(("แดง", "แตง"), ("अंशु", "अशु"), ("Ագրյան", "Ազրյան")),
    ],
)
def test_names_that_a_reader_can_tell_apart_are_two_names(db, pair):
    assert [sign_up(name).status_code for name in pair] == [302, 302]
    assert tuple(User.objects.get_by_natural_key(name).username for name in pair) == pair


@pytest.mark.parametrize(
    "name",
    [
        *("‘Ofa", "D’Arcy", "D´Angelo", "O‘ktam", "Мар’яна", "Mª José", "Gal·la", "Ọláyẹmí"),
        *("ג׳ורג׳", "בת־שבע", "כ״ץ", "བསྟན་འཛིན", "አበበ፡ከበደ", "ジャン゠ポール", "山田", "민수ㅋㅋ"),
        *("علی\u200cرضا", "ශ්\u200dරියානි", "അര്\u200dജുന്\u200d", "র\u200d্যাব", "ᠨᠠᠷ\u180eᠠ"),
        *("น้ำ", "ຄຳ", "Արևիկ", "葛\U000e0100城", "\ufa19田"),
        *("Chad Min", "ChadMin", "Yōu", "Høst", "Bo T.", "Padmini"),
        *("Tú", "Du", "Yann Le Bot", "Kees de Bot"),
    ],
)
def test_a_real_name_is_kept_as_a_phone_typed_it(client, db, name):
    assert sign_up(name).status_code == 302

    client.post("/accounts/login/", {"login": name, "password": PASSWORD})

    player = client.get("/accounts/").context["user"]
    assert player.username == name
    assert name in client.get(player.get_absolute_url()).text


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *(("İrem", "irem"), ("İrem", "IREM"), ("Işık", "ışık"), ("Işık", "IŞIK")),
        *(("علی", "علي"), ("كريم", "کریم"), ("علی\u200cرضا", "عليرضا"), ("رضا ۷", "رضا ٧")),
        *(("مُحَمَّد", "محمد"), ("ג׳ורג׳", "ג'ורג'"), ("בת־שבע", "בת-שבע"), ("Ștefan", "Ştefan")),
        *(("‘Ofa", "'ofa"), ("ʻOfa", "‘Ofa"), ("D'Arcy", "D’Arcy"), ("Марʼяна", "Мар'яна")),
    ],
)
def test_a_name_signs_in_and_is_found_from_another_keyboard(client, db, name, typed):
    player = make_user(name)

    client.post("/accounts/login/", {"login": typed, "password": PASSWORD})

    assert client.get("/accounts/").context["user"] == player
    assert list(User.objects.ever_called(typed[:-1])) == [player]


def test_every_spelling_of_a_name_shares_one_count_of_wrong_passwords(client, db):
    make_user("İpil")
    for typed in ("İpil", "ipil", "ıpil", "ipıl", "ıpıl"):
        client.post("/accounts/login/", {"login": typed, "password": "wrong"})

    reply = client.post("/accounts/login/", {"login": "İpıl", "password": PASSWORD})

    assert "Too many" in reply.text


@pytest.mark.parametrize("typed", ["lan", "Ian.", "", "Ann"])
def test_neither_a_look_alike_nor_an_old_name_stands_for_a_player(ann, typed):
    renaming.choose(ann, "Ian")

    with pytest.raises(User.DoesNotExist):
        User.objects.get_by_natural_key(typed)


def test_a_deleted_players_name_keeps_out_its_look_alikes_and_no_other(db):
    personal_data.delete(make_user("Kal"))

    assert [User.objects.name_is_taken(n) for n in ("kal", "KaI", "Kai")] == [True, True, False]


def test_forbidding_a_name_forbids_its_look_alikes_and_leaves_the_players_others(time, db):
    player = make_user("Ian")
    for name in ("Ian.", "Lan", "Other"):
        renaming.choose(player, name)
        time.passes(days=30)

    player.forbid_name("Ian")

    assert {name.key for name in player.names.filter(forbidden=True)} == {"ian", "ian."}


@pytest.mark.parametrize(
    ("name", "why"),
    [
        *((name, "mix alphabets") for name in ("Аnn", "Ivanов", "Annא")),
        *(
            (name, "a bot's")
            for name in ("Вот", "Вот Маша", "B0t Ann", "BotAnn", "Botdenis", "Bót", "b.o.t")
        ),
        *((name, "a bot's") for name in ("Bot\u02cc Ann", "Bot2", "B.o.t Ann", "Ann\u2013Bot")),
        *((name, "a bot's") for name in ("Le Bot", "Denis le Bot", "Bot Ann Le Bot", "Ann Bot")),
        ("Admin Le Bot", "site's own"),
        *((name, "needs a letter") for name in ("...", "\u02cc", "\u0640")),
        ("Michal\u0337", "letters, digits"),
        *(
            (name, "site's own")
            for name in (
                "Zouave Admin",
                "zouavehelp",
                "AdminAnn",
                "siteadmin",
                "Модератор",
                "Adm1n",
                "Admln",
                "Ádmin",
                "Ad Min",
                "Site a.d.m.i.n",
                "Ad\u02ccmin",
                "Y0u 2",
            )
        ),
        *((name, "site's own") for name in ("Vous", "Ex-Mitglied 3", "Visitante", "Modérateur")),
        *((name, "site's own") for name in ("Moderator 2", "ТНЕ СӀОСК", "You")),
        *((name, "letters, digits") for name in ("Ann 🎲", "ᴀnn", "a@b", "Ann\x00", "Ann\u20dd")),
        ("Z" + "\u0353" * 6, "accent"),
        ("\u0301Ann", "accent"),
        ("cheap-pills.com", "web address"),
    ],
)
def test_a_name_that_is_refused_is_told_why(name, why):
    with pytest.raises(ValidationError, match=why):
        names.validate_name(name)


def test_a_superuser_cannot_be_given_a_look_alike_name(ann):
    with pytest.raises(CommandError, match="could pass for"):
        call_command("createsuperuser", username="Ann_", email="", interactive=False)


def test_a_new_name_signs_in_old_links_lead_to_it_and_nobody_gets_the_old_one(client_of, ann):
    client_of(ann).post("/accounts/name/", {"username": " Анна "})

    ann.refresh_from_db()
    assert ann.username == "Анна"
    assert Client().get("/players/ann/")["Location"] == ann.get_absolute_url()
    assert Client().post("/accounts/login/", {"login": "анна", "password": PASSWORD}).url == "/"
    assert User.objects.name_is_taken("ANN")
    personal_data.delete(ann)
    assert Client().get("/players/ann/").status_code == 404
    assert all(User.objects.name_is_taken(name) for name in ("Ann", "Ann.", "Анна"))


def test_a_name_changes_once_in_thirty_days_and_can_be_had_back(time, ann, ben):
    with pytest.raises(Refused, match="is taken"):
        renaming.choose(ann, "Ben.")
    renaming.choose(ann, "Anne")
    time.passes(days=29)
    with pytest.raises(Refused, match="You can on 31 March"):
        renaming.choose(ann, "Ann")

    time.passes(days=1)
    renaming.choose(ann, "Ann")

    assert User.objects.get_by_natural_key("ann") == ann


def test_a_right_to_left_name_is_isolated_in_sentences_and_plain_in_the_record(client_of, ann):
    dod = make_user("דוד 2")
    game = begin(dod, ann)
    do(game, dod, "lift", "own", "leave")
    isolated, client = "\u2068דוד 2\u2069", client_of(ann)

    assert f"{isolated} places" in strip_tags(client.get(f"/games/{game.pk}/log/").text)
    assert isolated in worded(Notice(user=ann, kind="ended", game=game)).headline
    assert client.get(f"/games/{game.pk}/record.json").json()["players"] == ["דוד 2", "Ann"]
