"""Check every symbol in every spot of every starter room, at every difficulty, as it is sent.

Run `python -m benchmarks.legibility [ROOM ...]`. It fails if any symbol cannot be read.
"""

import sys
from collections.abc import Iterator
from itertools import product

from django.core.management import call_command

from cases.content import DIFFICULTIES, Museum, Scene
from cases.drawing.deals import draw_deal, room_of, stamp_at
from cases.drawing.legibility import spot_faults
from packs.pictures import save_pictures
from packs.reading import read_folder
from packs.registry import kind_of


def faults_in(museum: Museum, scene: Scene) -> Iterator[str]:
    """Fill the room and move the symbols on by one spot, until each has been everywhere."""
    count = len(museum.symbols)
    for difficulty, shift in product(DIFFICULTIES, range(count)):
        symbols = [museum.symbols[(index + shift) % count] for index in range(len(scene.spots))]
        stamps = [
            stamp_at(spot, symbol.picture, difficulty, lean=shift % 3 - 1)
            for spot, symbol in zip(scene.spots, symbols, strict=True)
        ]
        for index, faults in spot_faults(room_of(scene), stamps).items():
            yield f"spot {index}, {difficulty}, {symbols[index].name}: {', '.join(faults)}"


def heaviest_deal(museum: Museum, scene: Scene) -> int:
    """Return the bytes in the largest of one deal at each difficulty."""
    hidden = {index: symbol.picture for index, symbol in enumerate(museum.symbols[::5])}
    return max(len(draw_deal(museum, scene, hidden, level, "seed")) for level in DIFFICULTIES)


def main(slugs: list[str]) -> int:
    pack_files = read_folder(kind_of("museum").starters[0])
    call_command("migrate", verbosity=0)
    save_pictures(pack_files.pictures)
    museum: Museum = pack_files.content
    checked = failed = 0
    for slug in slugs or [scene.slug for scene in museum.scenes if not scene.faces]:
        scene = museum.scene[slug]
        faults = list(faults_in(museum, scene))
        kilobytes = heaviest_deal(museum, scene) // 1000
        print(f"{slug}: {len(scene.spots)} spots, {kilobytes} KB, {len(faults)} faults")
        for fault in faults:
            print(f"  {fault}")
        checked += len(scene.spots) * len(museum.symbols) * len(DIFFICULTIES)
        failed += len(faults)
    print(f"{failed} faults in {checked} placings")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
