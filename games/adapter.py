"""Where allauth's flows meet the games."""

from django.conf import settings
from django.http import HttpRequest

from zouave_site.accounts.adapter import Adapter

from . import invitations


class SiteAdapter(Adapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.SIGNUP == "open" or invitations.held_by(request) is not None

    def get_signup_redirect_url(self, request: HttpRequest) -> str:
        game = invitations.held_by(request)
        return game.get_absolute_url() if game else str(super().get_signup_redirect_url(request))
