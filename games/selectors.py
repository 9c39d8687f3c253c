"""The cases and shifts that a visitor can choose from."""

from typing import NamedTuple

from accounts.models import User
from cases.content import Museum
from games.planning import GAME, STARTER_PACK, earns_ranks, pack_prefix
from packs.models import Pack
from packs.releases import load_release
from packs.selectors import playable_releases


class PlayableMuseum(NamedTuple):
    pack: Pack
    prefix: str
    release: str

    @property
    def museum(self) -> Museum:
        """Read only when asked for, since most pages show one pack of many."""
        museum: Museum = load_release(self.release).content
        return museum

    @property
    def earns_ranks(self) -> bool:
        return earns_ranks(self.pack)


def playable_museums(user: User | None) -> list[PlayableMuseum]:
    """Each playable pack, the starter first."""
    found = [
        PlayableMuseum(pack, pack_prefix(pack.slug), release)
        for pack, release in playable_releases(GAME, user).items()
    ]
    return sorted(found, key=lambda playable: playable.pack.slug != STARTER_PACK)
