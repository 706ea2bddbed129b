"""The accounts app."""

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "zouave_site.accounts"
    verbose_name = "Players"
