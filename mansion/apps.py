from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from tabletop.apps import register_game


class MansionConfig(AppConfig):
    name = "mansion"
    verbose_name = _("Mansion")

    def ready(self) -> None:
        from mansion.kind import MANSION

        register_game(MANSION)
