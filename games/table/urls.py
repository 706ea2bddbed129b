from django.urls import include, path

from games.models.game import ID_PATTERN

from . import views
from .sockets import TableSocket

at_a_table = [
    path("", views.table_page, name="table"),
    path("act/", views.act, name="act"),
    path("look/", views.look, name="look"),
    path("again/<number:version>/", views.again, name="again"),
    path("since/<number:version>/", views.since, name="since"),
    path("leave/", views.leave, name="leave"),
]

urlpatterns = [
    path("games/<key:game_id>/", include(at_a_table)),
]

SOCKETS = {rf"^ws/games/(?P<game_id>{ID_PATTERN})/$": TableSocket}
