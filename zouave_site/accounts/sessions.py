"""Django's database sessions, read without building a query: every move reads one."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone


class SessionStore(db.SessionStore):  # its name salts the stored sessions' signatures
    def _get_session_from_db(self) -> Session | None:
        sql = "SELECT * FROM django_session WHERE session_key = %s"
        for session in Session.objects.raw(sql, [self.session_key]):
            if session.expire_date > timezone.now():
                return session
        self._session_key = None  # as Django does, so that nobody can choose their own key
        return None
