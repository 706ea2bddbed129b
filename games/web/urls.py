from datetime import date

from django.urls import include, path, register_converter
from django.urls.converters import IntConverter, StringConverter

from games.models.game import ID_PATTERN

from .views import (
    account,
    actions,
    circles,
    disputes,
    flow,
    home,
    lobby,
    notices,
    players,
    replay,
    reports,
    screens,
    sharing,
    table,
    talk,
    today,
)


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
    path("", table.table_page, name="table"),
    path("act/", actions.act, name="act"),
    path("look/", actions.look, name="look"),
    path("again/<number:version>/", table.again, name="again"),
    path("leave/", table.leave, name="leave"),
    path("since/<number:version>/", table.since, name="since"),
    path("about/", table.about, name="about_table"),
    path("next-of-evening/", table.next_of_evening, name="next_of_evening"),
    path("onward/", flow.onward, name="onward"),
    path("join/", lobby.join, name="join"),
    path("get-up/", lobby.get_up, name="get_up"),
    path("seats/<number:seat_id>/remove/", lobby.remove, name="remove"),
    path("start/", lobby.start, name="start"),
    path("cancel/", lobby.cancel, name="cancel"),
    path("screen/", screens.make_code, name="screen_code"),
    path("screens/", screens.panel, name="screens_of_table"),
    path("screen/<number:screen_id>/end/", screens.end, name="end_screen"),
    path("rematch/", lobby.rematch, name="rematch"),
    path("circle/", circles.of_table, name="circle_of_table"),
    path("replay/", replay.replay, name="replay"),
    path("log/", replay.whole_log, name="log"),
    path("record.json", replay.record, name="record"),
    path("calls/<number:number>/dispute/", disputes.dispute, name="dispute"),
    path("calls/<number:number>/withdraw/", disputes.withdraw, name="withdraw"),
    path("report/", reports.collusion, name="report_game"),
    path("statements/<number:statement_id>/report/", reports.statement, name="report_statement"),
    path("talk/", talk.table_talk, name="talk"),
    path("talk/<number:message_id>/report/", reports.table_message, name="report_message"),
]

circle_patterns = [
    path("", circles.page, name="circle"),
    path("join/", circles.join, name="join_circle"),
    path("sit-out/", circles.sit_out, name="sit_out"),
    path("leave/", circles.leave, name="leave_circle"),
    path("deal/", circles.deal, name="deal_round"),
    path("together/", circles.play_together, name="play_together"),
    path("setup/", circles.setup, name="circle_setup"),
    path("link/", circles.replace_link, name="replace_link"),
    path("members/<number:user_id>/remove/", circles.remove, name="remove_member"),
    path("members/<number:user_id>/allow/", circles.allow_back, name="allow_back"),
    path("report/", reports.circle, name="report_circle"),
    path("talk/", talk.circle_talk, name="circle_talk"),
    path("talk/<number:message_id>/report/", reports.circle_message, name="report_circle_message"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("games/<key:game_id>/", include(game_patterns)),
    path("games/new/", lobby.new_table, name="new_table"),
    path("games/now/", lobby.play_now, name="play_now"),
    path("games/next/", flow.next_game, name="next_game"),
    path("games/done/", flow.done, name="flow_done"),
    path("games/lobby/", home.lobby, name="lobby"),
    path("screen/", screens.screen, name="screen"),
    path("screen/another/", screens.let_go, name="another_table"),
    path("screen/language/", screens.set_language, name="screen_language"),
    path("today/", today.today, name="today"),
    path("today/<day:day>/", today.past, name="daily"),
    path("today/<day:day>/share/", sharing.share, name="share"),
    path("r/<key:token>/", sharing.shared, name="shared"),
    path("today/calendar/", today.month, name="calendar"),
    path("today/notice/", today.reminder, name="daily_notice"),
    path("circles/", circles.own, name="circles"),
    path("circles/new/", circles.new, name="new_circle"),
    path("circles/<key:link>/", include(circle_patterns)),
    path("about/", home.about, name="about"),
    path("rules/", home.rules, name="rules"),
    path("learn/", include("games.learn.urls")),
    path("leaderboard/", players.leaderboard, name="leaderboard"),
    path("players/<name>/", players.profile, name="profile"),
    path("players/<name>/block/", players.block, name="block"),
    path("players/<name>/invite/", players.invite, name="invite"),
    path("players/<name>/report/", reports.player, name="report_player"),
    path("accounts/", account.account, name="account"),
    path("accounts/name/", account.name, name="name"),
    path("accounts/time-zone/", account.time_zone, name="time_zone"),
    path("accounts/portrait/", account.portrait, name="portrait"),
    path("accounts/extra-time/", account.extra_time, name="extra_time"),
    path("accounts/holiday/", account.holiday, name="holiday"),
    path("accounts/data.json", account.export, name="export"),
    path("accounts/delete/", account.delete, name="delete_account"),
    path("accounts/notices/", notices.choices, name="notices"),
    path("accounts/notices/offer/", notices.offer_to_tell, name="offer_notices"),
    path("accounts/notices/push/on/", notices.push_on, name="push_on"),
    path("accounts/notices/push/changed/", notices.push_changed, name="push_changed"),
    path("accounts/notices/push/off/", notices.push_off, name="push_off"),
    path("accounts/notices/unsubscribe/", notices.unsubscribe, name="unsubscribe"),
    path("manifest.webmanifest", notices.manifest, name="manifest"),
    path("service-worker.js", notices.service_worker, name="service_worker"),
]
