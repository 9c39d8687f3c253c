import dataclasses

import pytest
from msgspec.structs import replace

from cases.content import Mix
from packs.errors import PackError
from packs.models import Pack
from packs.transfer import import_pack
from tests.support.parcels import small_parcel


@pytest.mark.parametrize("is_draft", [False, True])
def test_a_pack_with_an_unknown_rank_is_refused(db, is_draft):
    parcel = small_parcel("museum")
    parcel = dataclasses.replace(
        parcel,
        manifest=replace(parcel.manifest, draft=is_draft),
        content=replace(parcel.content, mixes=(Mix("admiral", easy=1),)),
    )
    with pytest.raises(PackError, match="no rank called “admiral”"):
        import_pack(parcel)
    assert not Pack.objects.filter(slug="ours").exists()
