"""Packs, pictures and rosters. What a reader accepts, the database must take."""

import io
import json
import multiprocessing
import zlib
from contextlib import contextmanager, suppress
from functools import partial

from django.db import transaction
from PIL import ExifTags, Image, ImageCms

from classroom.rosters import layout, reading, sheets
from classroom.rosters.columns import Meaning
from classroom.rosters.splitting import Order
from classroom.services.classes import create_class
from classroom.services.enrolment import enrol
from packs import sandbox, svg
from packs.errors import PackError
from packs.pictures import SRGB, picture_from, picture_from_upload
from packs.reading import read_zip
from packs.registry import all_kinds
from packs.transfer import export_pack, import_pack
from robustness.fuzzing import mutations
from robustness.fuzzing.mutations import spoil_bytes, spoil_text, spoil_value, utf8, zipped
from tests.classroom.test_read_roster import DOUBTFUL, EXPORTS, workbook
from tests.support.classes import make_teacher
from tests.support.pack_files import small_pack

MODES = {
    "PNG": ["1", "L", "LA", "P", "RGB", "RGBA", "I;16"],
    "JPEG": ["L", "RGB", "CMYK"],
    "WEBP": ["RGB", "RGBA"],
    "AVIF": ["RGB", "RGBA"],
    "HEIF": ["RGB", "RGBA"],
}


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def packs(rng):
    def read(data):
        with suppress(PackError), undone():
            export_pack(import_pack(read_zip(io.BytesIO(data))).pack, io.BytesIO())

    exports = []
    for kind in all_kinds():
        with undone():
            export_pack(
                import_pack(small_pack(kind.game, f"our-{kind.game}")).pack, file := io.BytesIO()
            )
        exports.append(mutations.unzipped(file.getvalue()))
    while True:
        files, luck = dict(rng.choice(exports)), rng.random()
        name = rng.choice([name for name in files if name.endswith(".json")])
        if luck < 0.6:
            files[name] = mutations.as_json(rng, spoil_value(rng, json.loads(files[name])))
        elif luck < 0.7:
            files[name] = spoil_bytes(rng, files[name])
        data = spoil_bytes(rng, zipped(files)) if luck >= 0.7 else zipped(files)
        yield data, partial(read, data)


def pictures(rng):
    def read(reader, data):
        with suppress(PackError):
            Image.open(io.BytesIO(reader(data, "picture").data)).convert("RGBA")

    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.XResolution: 72.0, 0x010F: "Maker"})
    extras = [{}, {"exif": exif.tobytes(), "icc_profile": ImageCms.ImageCmsProfile(SRGB).tobytes()}]
    samples, gradient = [], Image.radial_gradient("L").resize((48, 32))
    for file_format, modes in MODES.items():
        for image, extra in ((gradient.convert(mode), extra) for mode in modes for extra in extras):
            image.save(file := io.BytesIO(), file_format, **extra)
            samples.append(file.getvalue())
        frames = [gradient.convert("RGB"), gradient.rotate(90).convert("RGB")]
        several = "MPO" if file_format == "JPEG" else file_format
        frames[0].save(file := io.BytesIO(), several, save_all=True, append_images=frames[1:])
        samples.append(file.getvalue())
    while True:
        data = with_true_checksums(spoil_bytes(rng, rng.choice(samples)))
        yield data, partial(read, rng.choice([picture_from, picture_from_upload]), data)


def with_true_checksums(data):
    """Or else every spoilt PNG would be turned away at the door."""
    mended, at = bytearray(data), 8
    while data.startswith(b"\x89PNG") and at + 12 <= len(data):
        end = at + 8 + int.from_bytes(data[at : at + 4])
        mended[end : end + 4] = zlib.crc32(data[at + 4 : end]).to_bytes(4)
        at = end + 4
    return bytes(mended)


def drawings(rng):
    def read(data):
        with suppress(PackError):
            [drawn] = svg.rasterise([picture_from_upload(data, "picture.svg").data])
            Image.open(io.BytesIO(drawn)).convert("RGBA")

    # The renderer's processes have caps of their own. Spawning each would take a second.
    sandbox.PROCESSES, svg.SECONDS_EACH = multiprocessing.get_context("fork"), 5
    found = (file for kind in all_kinds() for file in sorted(kind.starters[0].rglob("*.svg")))
    samples = [file.read_text() for file in found if file.stat().st_size < 3000]
    while True:
        text = rng.choice(samples)
        head, rest = text.split(">", 1)
        text = spoil_text(rng, text) if rng.random() < 0.7 else f"{spoil_text(rng, head)}>{rest}"
        if rng.random() < 0.03:
            depth = rng.choice([500, 50_000])
            text = f"{head}>{'<g>' * depth}{'</g>' * depth}{rest}"
        data = spoil_bytes(rng, utf8(text)) if rng.random() < 0.1 else utf8(text)
        yield data, partial(read, data)


def rosters(rng):
    def read(data, choice):
        with suppress(sheets.Unreadable), undone():
            sheet = layout.likeliest(sheets.sheets_in(data))[0]
            enrol(school_class, reading.read(layout.regrouped(sheet), choice).names)

    sandbox.PROCESSES = multiprocessing.get_context("fork")
    school_class = create_class(make_teacher("okafor"), name="Owls")
    book = workbook(Owls=[("First name", "Surname", "Born"), ("Noël", "Åberg", 2016.5)])
    parts = mutations.unzipped(book)
    while True:
        if (luck := rng.random()) < 0.7:
            text = spoil_text(rng, rng.choice([*EXPORTS.values(), *DOUBTFUL.values()]))
            data = text.encode(rng.choice(["utf-8", "utf-8", "utf-16", "cp1252"]), "replace")
            data = spoil_bytes(rng, data) if luck < 0.2 else data
        elif luck < 0.95:
            name = rng.choice([name for name in parts if "heet" in name or "trings" in name])
            data = zipped({**parts, name: utf8(spoil_text(rng, parts[name].decode()))})
        else:
            data = spoil_bytes(rng, book)
        meanings = {rng.randrange(4): rng.choice(list(Meaning)) for _ in range(rng.randrange(4))}
        choice = reading.Choice(meanings, rng.choice(list(Order)), rng.random() < 0.5)
        yield data, partial(read, data, choice if rng.random() < 0.2 else None)
