"""Reading the admin's pages, and filling in its forms as a browser would."""

import html
import re
from html.parser import HTMLParser

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from dragons.catalog import snapshot


def url(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def text(response):
    return html.unescape(response.content.decode())


def queries(client, address):
    snapshot.current()  # Read once after an edit, by whichever page comes first.
    with CaptureQueriesContext(connection) as captured:
        response = client.get(address)
    assert response.status_code == 200, address
    # The site's content security policy would drop these.
    assert not re.search(r"<style|\sstyle=|\son\w+=|<script>", response.content.decode()), address
    return len(captured)


class Controls(HTMLParser):
    """The values of a page's inputs, text areas and selects, by name."""

    def __init__(self):
        super().__init__()
        self.values, self.select, self.area = {}, None, None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, kind = attributes.get("name"), attributes.get("type")
        if tag == "select":
            self.select = name
        elif tag == "textarea":
            self.area = name
        elif tag == "option" and "selected" in attributes:
            self.values.setdefault(self.select, []).append(attributes["value"])
        elif tag == "input" and kind in ("checkbox", "radio"):
            if "checked" in attributes:
                self.values.setdefault(name, []).append(attributes.get("value", "on"))
        elif tag == "input" and name and kind not in ("submit", "file"):
            self.values.setdefault(name, []).append(attributes.get("value", ""))

    def handle_data(self, data):
        if self.area:
            self.values[self.area], self.area = [data.strip()], None


def as_shown(response):
    """What a page would post if nothing on it were touched."""
    controls = Controls()
    controls.feed(response.content.decode())
    return controls.values


def send(client, page, **typed):
    """Post a page that was opened earlier. `False` unticks."""
    data = {name: value for name, value in (as_shown(page) | typed).items() if value is not False}
    return client.post(page.wsgi_request.get_full_path(), data)


def submit(client, address, **typed):
    return send(client, client.get(address), **typed)


def edit(client, row, **typed):
    return submit(client, url(type(row), "change", row.pk), **typed)


def act(client, model, action, rows, **extra):
    data = {"action": action, "_selected_action": [row.pk for row in rows], **extra}
    return client.post(url(model, "changelist"), data, follow=True)
