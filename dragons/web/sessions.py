"""Django's sessions in the database, read by a prepared query since every request reads one."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from dragons.web.rows import prepared

_unexpired = prepared(lambda key, now: Session.objects.filter(pk=key, expire_date__gt=now))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        if key.isalnum() and (found := _unexpired(key, timezone.now())):
            return self.decode(found[0].session_data)
        return super().load()
