from datetime import date

from django.urls import include, path, register_converter
from django.urls.converters import IntConverter, StringConverter

from games.circles import views as circles_views
from games.circles.views import (
    allow_back,
    deal,
    leave,
    new,
    of_table,
    own,
    page,
    play_together,
    replace_link,
    setup,
    sit_out,
)
from games.daily.views import month, past, reminder, share, shared_page, today
from games.home import flow
from games.home.views import about, home, lobby, rules
from games.lobby.views import cancel, get_up, join, new_table, play_now, rematch, remove, start
from games.models.game import ID_PATTERN
from games.moderation.views import (
    dispute,
    report_circle,
    report_circle_message,
    report_game,
    report_player,
    report_statement,
    report_table_message,
    withdraw,
)
from games.notices.views import (
    choices,
    manifest,
    push_changed,
    push_off,
    push_on,
    service_worker,
    unsubscribe,
)
from games.players import account
from games.players.views import block, invite, leaderboard, profile
from games.replay.views import record, replay, whole_log
from games.rooms.views import end, let_go, make_code, next_of_evening, panel, screen, set_language
from games.table import views
from games.talk.views import circle_talk, table_talk


class Key(StringConverter):
    regex = ID_PATTERN


class Number(IntConverter):
    regex = "[0-9]{1,18}"  # any more would not fit the database's integers


class Day:
    regex = "2[0-9]{3}-[0-9]{2}-[0-9]{2}"
    to_python = staticmethod(date.fromisoformat)
    to_url = staticmethod(str)


register_converter(Key, "key")
register_converter(Number, "number")
register_converter(Day, "day")

game_patterns = [
    path("", views.table_page, name="table"),
    path("act/", views.act, name="act"),
    path("look/", views.look, name="look"),
    path("again/<number:version>/", views.again, name="again"),
    path("leave/", views.leave, name="leave"),
    path("since/<number:version>/", views.since, name="since"),
    path("about/", views.about, name="about_table"),
    path("next-of-evening/", next_of_evening, name="next_of_evening"),
    path("onward/", flow.onward, name="onward"),
    path("join/", join, name="join"),
    path("get-up/", get_up, name="get_up"),
    path("seats/<number:seat_id>/remove/", remove, name="remove"),
    path("start/", start, name="start"),
    path("cancel/", cancel, name="cancel"),
    path("screen/", make_code, name="screen_code"),
    path("screens/", panel, name="screens_of_table"),
    path("screen/<number:screen_id>/end/", end, name="end_screen"),
    path("rematch/", rematch, name="rematch"),
    path("circle/", of_table, name="circle_of_table"),
    path("replay/", replay, name="replay"),
    path("log/", whole_log, name="log"),
    path("record.json", record, name="record"),
    path("calls/<number:number>/dispute/", dispute, name="dispute"),
    path("calls/<number:number>/withdraw/", withdraw, name="withdraw"),
    path("report/", report_game, name="report_game"),
    path("statements/<number:statement_id>/report/", report_statement, name="report_statement"),
    path("talk/", table_talk, name="talk"),
    path("talk/<number:message_id>/report/", report_table_message, name="report_message"),
]

circle_patterns = [
    path("", page, name="circle"),
    path("join/", circles_views.join, name="join_circle"),
    path("sit-out/", sit_out, name="sit_out"),
    path("leave/", leave, name="leave_circle"),
    path("deal/", deal, name="deal_round"),
    path("together/", play_together, name="play_together"),
    path("setup/", setup, name="circle_setup"),
    path("link/", replace_link, name="replace_link"),
    path("members/<number:user_id>/remove/", circles_views.remove, name="remove_member"),
    path("members/<number:user_id>/allow/", allow_back, name="allow_back"),
    path("report/", report_circle, name="report_circle"),
    path("talk/", circle_talk, name="circle_talk"),
    path("talk/<number:message_id>/report/", report_circle_message, name="report_circle_message"),
]

urlpatterns = [
    path("", home, name="home"),
    path("games/<key:game_id>/", include(game_patterns)),
    path("games/new/", new_table, name="new_table"),
    path("games/now/", play_now, name="play_now"),
    path("games/next/", flow.next_game, name="next_game"),
    path("games/done/", flow.done, name="flow_done"),
    path("games/lobby/", lobby, name="lobby"),
    path("screen/", screen, name="screen"),
    path("screen/another/", let_go, name="another_table"),
    path("screen/language/", set_language, name="screen_language"),
    path("today/", today, name="today"),
    path("today/<day:day>/", past, name="daily"),
    path("today/<day:day>/share/", share, name="share"),
    path("r/<key:token>/", shared_page, name="shared"),
    path("today/calendar/", month, name="calendar"),
    path("today/notice/", reminder, name="daily_notice"),
    path("circles/", own, name="circles"),
    path("circles/new/", new, name="new_circle"),
    path("circles/<key:link>/", include(circle_patterns)),
    path("about/", about, name="about"),
    path("rules/", rules, name="rules"),
    path("learn/", include("games.learn.urls")),
    path("leaderboard/", leaderboard, name="leaderboard"),
    path("players/<name>/", profile, name="profile"),
    path("players/<name>/block/", block, name="block"),
    path("players/<name>/invite/", invite, name="invite"),
    path("players/<name>/report/", report_player, name="report_player"),
    path("accounts/", account.account, name="account"),
    path("accounts/name/", account.name, name="name"),
    path("accounts/time-zone/", account.time_zone, name="time_zone"),
    path("accounts/portrait/", account.portrait, name="portrait"),
    path("accounts/extra-time/", account.extra_time, name="extra_time"),
    path("accounts/holiday/", account.holiday, name="holiday"),
    path("accounts/data.json", account.export, name="export"),
    path("accounts/delete/", account.delete, name="delete_account"),
    path("accounts/notices/", choices, name="notices"),
    path("accounts/notices/offer/", flow.offer_to_tell, name="offer_notices"),
    path("accounts/notices/push/on/", push_on, name="push_on"),
    path("accounts/notices/push/changed/", push_changed, name="push_changed"),
    path("accounts/notices/push/off/", push_off, name="push_off"),
    path("accounts/notices/unsubscribe/", unsubscribe, name="unsubscribe"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker, name="service_worker"),
]
