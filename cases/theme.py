"""A pack's narrator and stolen object as pages show them: its own, or else the site's."""

from functools import lru_cache
from typing import NamedTuple

from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from cases.content import Museum, Theme
from packs.registry import usual_narrator_url
from packs.renditions import rendition_url


class ShownTheme(NamedTuple):
    """Pictures are addresses. They may be of any shape, so show them with `object-fit`."""

    narrator_name: str
    narrator_url: str
    object_name: str
    object_url: str
    # The rest are blank unless the pack sets them.
    empty_url: str
    map_url: str
    logo_url: str
    welcome: str


def theme_of(museum: Museum) -> ShownTheme:
    return _shown(museum.theme, get_language())


@lru_cache(maxsize=256)
def _shown(theme: Theme, language: str) -> ShownTheme:
    def url(picture: str, width: int) -> str:
        return picture and rendition_url((picture,), width)

    return ShownTheme(
        narrator_name=theme.narrator_name or _("The curator"),
        narrator_url=url(theme.narrator_picture, 400) or usual_narrator_url(),
        # Translators: The stolen treasure. It is shown alone or after a colon.
        object_name=theme.object_name or _("the MacGuffin"),
        object_url=url(theme.object_picture, 400) or static("art/macguffin.svg"),
        empty_url=url(theme.empty_picture, 400),
        map_url=url(theme.map_picture, 1600),
        logo_url=url(theme.logo, 400),
        welcome=theme.welcome,
    )
