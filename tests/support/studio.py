"""Filling in the studio's forms as a browser would."""

import json

from django import forms

from cases.admin.clues import BarcodeInput


def fields_of(response):
    """What the page's form would send if it were saved untouched."""
    context = response.context
    form = context["adminform"].form if "adminform" in context else context["form"]
    sent = {}
    for field in form:
        value, widget = field.value(), field.field.widget
        if isinstance(widget, BarcodeInput):
            sent[field.name] = stripes(value)
        elif value is not None and value is not False and not isinstance(widget, forms.FileInput):
            sent[field.name] = value
    return sent


def stripes(barcode):
    return [index for index, stripe in enumerate(barcode) if stripe == "1"]


def submit(client, url, changes):
    return client.post(url, fields_of(client.get(url)) | changes)


def edited(files, name, edit):
    """A pack's files, after `edit` has changed the JSON in one of them."""
    section = json.loads(files[name])
    edit(section)
    return files | {name: json.dumps(section).encode()}
