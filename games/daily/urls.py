from django.urls import path

from . import views

urlpatterns = [
    path("today/", views.today, name="today"),
    path("today/<day:day>/", views.past, name="daily"),
    path("today/<day:day>/share/", views.share, name="share"),
    path("today/calendar/", views.month, name="calendar"),
    path("today/notice/", views.reminder, name="daily_notice"),
    path("r/<key:token>/", views.shared_page, name="shared"),
]
