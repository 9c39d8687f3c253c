"""A pseudo-locale, which puts brackets round whatever it translates."""

import gettext

from django.utils.translation import trans_real

PSEUDO = "de"


class Bracketed(gettext.NullTranslations):
    def gettext(self, message):
        return f"⟦{message}⟧"

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def to_language(self):
        return PSEUDO


def install_pseudo_locale(settings, monkeypatch):
    settings.LANGUAGES = [("en", "English"), (PSEUDO, "Pseudo")]
    monkeypatch.setitem(trans_real._translations, PSEUDO, Bracketed())
