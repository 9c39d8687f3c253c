from pathlib import Path

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

HASHED_DEFAULTS = frozenset(
    f"{path}.{name}"
    for path, names in {
        "symbols": "description",
        "suspects": "species attitude extra dressed",
        "scenes": "description width height",
        "scenes.spots": "tilt squash style area place shape variant",
        "cases": "briefing seconds culprits required_clues free_clues named_culprits line_up "
        "red_herrings silence blind_operator time_penalty",
        "mixes": "easy medium hard mastermind",
    }.items()
    for name in names.split()
)


class CasesConfig(AppConfig):
    name = "cases"
    verbose_name = _("Museum")

    def ready(self) -> None:
        from cases import drafts, faults, inspection, printing, renaming, workbench
        from cases.content import LAYERED_PORTRAIT, WHOLE_PORTRAIT, Museum
        from cases.drawing import portraits
        from packs import layers, registry

        layers.register_layout(LAYERED_PORTRAIT, portraits.layered)
        layers.register_layout(WHOLE_PORTRAIT, portraits.whole)
        registry.register(
            registry.ContentKind(
                game="museum",
                schema=Museum,
                picture_fields=frozenset({"picture", "layer", "figure"}),
                read_draft=drafts.read_draft,
                write_draft=drafts.write_draft,
                find_faults=faults.find_faults,
                publishing_faults=faults.publishing_faults,
                outdated_texts=renaming.outdated_texts,
                starters=[Path(self.path, "starter")],
                secret_sections=frozenset({"scenes"}),
                hashed_defaults=HASHED_DEFAULTS,
                drawn_first=Museum.piece_pictures,
                title=_("The Museum"),
                sections=workbench.sections,
                link_faults=workbench.link_faults,
                names_in=workbench.names_in,
                inspect_pictures=inspection.inspect_pictures,
                without_scenes=drafts.without_scenes,
                sheets=printing.SHEETS,
                untried_sections=frozenset({"mixes"}),
            )
        )
