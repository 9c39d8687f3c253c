"""Nothing that a curator does reaches a game under way, or its replay."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games import pictures
from packs import publishing, releases
from packs.models import Pack, Picture, Release
from packs.pruning import prune_pictures
from tabletop.live import loop, tables, upkeep
from tabletop.models import GameRecord
from tests.support.api import ApiSeat
from tests.support.photos import digest_of_pixels


@pytest.fixture
def restart(live):
    """Forget everything that this process has read or drawn."""

    def restart():
        releases._loaded_releases.clear()
        pictures._drawing.cache_clear()
        tables.store.cache_clear()

    return restart


def test_editing_republishing_and_deleting_change_neither_game_nor_replay(
    restart, owner, pack, client
):
    Pack.objects.filter(pk=pack.pk).update(is_public=True)
    seat = ApiSeat.host(owner, case="hilltop/grand-opening", seconds=0)
    seat.move("start")

    def on_screen():
        restart()
        view = seat.view()
        return view, digest_of_pixels(client.get(view["scene"]).content)

    before = on_screen()
    pack.suspect_set.update(name="Renamed")
    pack.scene_set.first().delete()
    pack.scene_set.update(picture=pack.ornament_set.first().picture)
    releases.freeze(pack, publishing.draft_of(pack), Release.Origin.PUBLISHED)
    assert on_screen() == before

    owner.send("delete", pack.pk, post="yes")
    prune_pictures(timezone.now() + timedelta(days=2))
    assert not Pack.objects.filter(pk=pack.pk).exists()
    assert on_screen() == before

    culprit = loop.run(tables.read(seat.code)).game.state.deal.culprits[0].slug
    assert seat.move("arrest", suspect=culprit)["phase"] == "solved"
    loop.run(upkeep.settle(seat.code))
    restart()
    replay = owner.get(f"/replays/{GameRecord.objects.get().pk}/")
    assert "The Case of the Grand Opening" in replay.text and "Renamed" not in replay.text
    assert seat.get("replay/").json()["moves"][-1]["suspect"] == culprit


def test_a_draft_is_played_unranked_and_stays_unpublished(live, owner, pack):
    pack.casefile_set.filter(slug="feathered-fiend").update(title="Still wet")
    page = owner.send("play", pack.pk, trial="feathered-fiend")
    assert "Still wet" in page.text and "will not count towards a rank" in page.text
    assert "There is no case" in owner.send("play", pack.pk, trial="nonesuch").text
    assert pack.releases.count() == 1


def test_a_fault_in_the_mixes_bars_publishing_but_not_trying_a_case(live, owner, pack):
    pack.mix_set.update_or_create(rank="rookie", defaults={"easy": 20})
    assert "Draft: " in owner.send("play", pack.pk, trial="feathered-fiend").text
    assert "Nothing was published. The Rookie shift" in owner.send("publish", pack.pk).text


def test_pruning_takes_only_old_pictures_that_nothing_shows(pack, settings, tmp_path):
    settings.CACHE_DIR = tmp_path
    (copy := tmp_path / "renditions" / "240-stray.webp").parent.mkdir()
    copy.touch()
    Picture.objects.bulk_create(Picture(name, b"") for name in ("stray.webp", "drafted.webp"))
    pack.scene_set.update(picture="drafted.webp")
    assert prune_pictures(timezone.now()) == 0
    assert prune_pictures(timezone.now() + timedelta(days=2)) == 1
    assert not Picture.objects.filter(name="stray.webp").exists() and not copy.exists()
