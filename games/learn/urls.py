from django.urls import path

from games.views.home import rules

urlpatterns = [path("", rules, name="learn")]
