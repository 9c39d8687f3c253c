from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CasesConfig(AppConfig):
    name = "cases"
    verbose_name = _("Museum")

    def ready(self) -> None:
        from cases.content import LAYERED_PORTRAIT, WHOLE_PORTRAIT
        from cases.drawing import portraits
        from packs import layers

        layers.register_layout(LAYERED_PORTRAIT, portraits.layered)
        layers.register_layout(WHOLE_PORTRAIT, portraits.whole)
