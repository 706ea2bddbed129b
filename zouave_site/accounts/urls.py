"""The addresses under /accounts/ that are allauth's, or stand in for them."""

from allauth.account import views as allauth
from django.urls import include, path, re_path

from . import views

# Ours stand before allauth's views of the same address and name.
urlpatterns = [
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("email/", views.EmailView.as_view(), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        views.ConfirmEmailView.as_view(),
        name="account_confirm_email",
    ),
    path("login/code/", views.request_code, name="account_request_login_code"),
    path(
        "login/code/confirm/",
        views.confirm_code,
        {"view": allauth.confirm_login_code, "ask_again": "account_request_login_code"},
        name="account_confirm_login_code",
    ),
    path(
        "reauthenticate/code/confirm/",
        views.confirm_code,
        {
            "view": allauth.confirm_reauthentication_code,
            "ask_again": "account_request_reauthentication_code",
        },
        name="account_confirm_reauthentication_code",
    ),
    path("password/reset/", views.reset_password, name="account_reset_password"),
    path("language/", views.language, name="language"),
    path("", include("allauth.account.urls")),
]
