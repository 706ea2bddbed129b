from django.urls import include, path

from . import views

urlpatterns = [
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("password/reset/", views.reset_password, name="account_reset_password"),
    path("", include("allauth.account.urls")),
]
