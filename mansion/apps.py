from pathlib import Path

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class MansionConfig(AppConfig):
    name = "mansion"
    verbose_name = _("Mansion")

    def ready(self) -> None:
        from mansion import drafts, faults, printing, workbench
        from mansion.content import Mansion
        from mansion.kind import MANSION
        from packs import registry as content_kinds
        from tabletop.core import registry as game_kinds

        game_kinds.register(MANSION)
        content_kinds.register(
            content_kinds.ContentKind(
                game=MANSION.slug,
                schema=Mansion,
                picture_fields=frozenset({"picture"}),
                hashed_defaults=frozenset({"deck.child_friendly", "deck.categories.cards.phrase"}),
                read_draft=drafts.read_draft,
                write_draft=drafts.write_draft,
                find_faults=faults.find_faults,
                outdated_texts=faults.outdated_texts,
                starters=[Path(self.path, "starter", deck) for deck in ("mansion", "prank")],
                title=MANSION.title,
                sections=workbench.sections,
                sheets=printing.SHEETS,
                play_draft=workbench.play_draft,
                trials=workbench.trials,
                play_url=workbench.play_url,
            )
        )
