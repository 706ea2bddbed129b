from django.urls import include, path

from . import views
from .sockets import ScreenSocket

at_a_table = [
    path("next-of-evening/", views.next_of_evening, name="next_of_evening"),
    path("screen/", views.make_code, name="screen_code"),
    path("screens/", views.panel, name="screens_of_table"),
    path("screen/<number:screen_id>/end/", views.end, name="end_screen"),
]

urlpatterns = [
    path("screen/", views.screen, name="screen"),
    path("screen/another/", views.let_go, name="another_table"),
    path("screen/language/", views.set_language, name="screen_language"),
    path("games/<key:game_id>/", include(at_a_table)),
]

SOCKETS = {r"^ws/screen/$": ScreenSocket}
