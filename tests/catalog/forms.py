"""Reading the admin's pages, and filling in its forms as a browser would."""

import html
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse


def url(model, page, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=args)


def text(response):
    return html.unescape(response.content.decode())


def queries(client, address):
    with CaptureQueriesContext(connection) as captured:
        response = client.get(address)
    assert response.status_code == 200, address
    # The site's content security policy would drop these.
    assert not re.search(r"<style|\sstyle=|\son\w+=|<script>", response.content.decode()), address
    return len(captured)


def as_shown(response):
    """What a form would post if nothing on it were touched."""
    forms = [response.context["adminform"].form]
    for inline in response.context["inline_admin_formsets"]:
        forms += [inline.formset.management_form, *inline.formset.forms]
    values = {field.html_name: field.value() for form in forms for field in form}
    return {
        name: value for name, value in values.items() if value is not None and value is not False
    }


def submit(client, address, **typed):
    data = as_shown(client.get(address)) | typed
    return client.post(address, {name: value for name, value in data.items() if value is not False})


def edit(client, row, **typed):
    return submit(client, url(type(row), "change", row.pk), **typed)


def act(client, model, action, rows, **extra):
    data = {"action": action, "_selected_action": [row.pk for row in rows], **extra}
    return client.post(url(model, "changelist"), data, follow=True)
