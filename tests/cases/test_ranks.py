import dataclasses

import pytest
from msgspec.structs import replace

from cases.content import Mix
from packs.errors import PackError
from packs.models import Pack
from packs.transfer import import_pack
from tests.support.pack_files import small_pack


@pytest.mark.parametrize("is_draft", [False, True])
def test_a_pack_with_an_unknown_rank_is_refused(db, is_draft):
    pack_files = small_pack("museum")
    pack_files = dataclasses.replace(
        pack_files,
        manifest=replace(pack_files.manifest, draft=is_draft),
        content=replace(pack_files.content, mixes=(Mix("admiral", easy=1),)),
    )
    with pytest.raises(PackError, match="no rank called “admiral”"):
        import_pack(pack_files)
    assert not Pack.objects.filter(slug="ours").exists()
