from django.urls import path

from . import views

urlpatterns = [
    path("accounts/notices/", views.choices, name="notices"),
    path("accounts/notices/push/on/", views.push_on, name="push_on"),
    path("accounts/notices/push/changed/", views.push_changed, name="push_changed"),
    path("accounts/notices/push/off/", views.push_off, name="push_off"),
    path("accounts/notices/unsubscribe/", views.unsubscribe, name="unsubscribe"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", views.service_worker, name="service_worker"),
]
