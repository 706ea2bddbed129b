from django.urls import include, path

from . import account, views

of_an_account = [
    path("", account.account, name="account"),
    path("name/", account.name, name="name"),
    path("time-zone/", account.time_zone, name="time_zone"),
    path("portrait/", account.portrait, name="portrait"),
    path("extra-time/", account.extra_time, name="extra_time"),
    path("holiday/", account.holiday, name="holiday"),
    path("data.json", account.export, name="export"),
    path("delete/", account.delete, name="delete_account"),
]

urlpatterns = [
    path("leaderboard/", views.leaderboard, name="leaderboard"),
    path("players/<name>/", views.profile, name="profile"),
    path("players/<name>/block/", views.block, name="block"),
    path("players/<name>/invite/", views.invite, name="invite"),
    path("accounts/", include(of_an_account)),
]
