"""Storing pictures, and opening them as pixels."""

import hashlib
import io
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import cast

import pillow_heif
from django.conf import settings
from django.core.files import File
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageCms, ImageOps

from packs import svg
from packs.errors import PackError
from packs.models import Picture

MAX_BYTES = 30 * 1024 * 1024
MAX_PIXELS = 60_000_000
FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"]
KEPT_FORMATS = ("PNG", "WEBP")
HARMLESS_INFO = {"background", "dpi", "duration", "gamma", "loop", "srgb", "timestamp"}
ACCEPT = ".jpg,.jpeg,.png,.webp,.avif,.heic,.heif,.svg"  # For a file input.
SRGB = ImageCms.createProfile("sRGB")

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def picture_from(data: bytes, filename: str) -> Picture:
    """An unsaved picture from a pack's file. One that needs no cleaning keeps its bytes."""
    if _is_svg(filename):  # Format 1 allows text that cannot be drawn.
        return _drawing(data)
    with _bitmap(data) as image:
        if image.format in KEPT_FORMATS and max(image.size) <= svg.LONGEST_SIDE:
            image.load()
            if image.mode in ("RGB", "RGBA") and image.info.keys() <= HARMLESS_INFO:
                return _named(data, image.format.lower())
    return picture_from_upload(data, filename)


def picture_from_upload(data: bytes, filename: str) -> Picture:
    """An unsaved picture that is upright, no larger than a scene, and free of metadata."""
    if _is_svg(filename):
        picture = _drawing(data)
        svg.check_text(data)
        return picture
    _require_small(len(data))
    with _bitmap(data) as image:
        pixels = _upright_pixels(image)
    clean = io.BytesIO()
    pixels.save(clean, "WEBP", quality=90, method=0)
    return _named(clean.getvalue(), "webp")


def store_upload(upload: "File[bytes]") -> Picture:
    """Clean and save an uploaded file. One that is too large is refused unread."""
    _require_small(upload.size)
    picture = picture_from_upload(upload.read(), upload.name or "")
    cache_rasters([picture])
    save_pictures([picture])
    return picture


def save_pictures(pictures: Collection[Picture]) -> None:
    Picture.objects.bulk_create(pictures, ignore_conflicts=True, batch_size=50)


def cache_rasters(pictures: Iterable[Picture]) -> None:
    """Draw what `open_picture` reads. SVG is slow, so call this outside any transaction."""
    missing = {p.name: bytes(p.data) for p in pictures if not _raster_path(p.name).exists()}
    vectors = {name: missing.pop(name) for name in list(missing) if _is_svg(name)}
    for name, data in missing.items():
        write_cached(_raster_path(name), data)
    if vectors:
        with closing(svg.rasterise(list(vectors.values()))) as rasters:
            for name, raster in zip(vectors, rasters, strict=True):
                write_cached(_raster_path(name), raster)


def open_picture(name: str) -> Image.Image:
    with _open_raster(name) as image:
        return image.convert("RGBA")


def has_raster(name: str) -> bool:
    return _raster_path(name).exists()


def size_of(name: str) -> tuple[int, int]:
    """Without decoding the picture."""
    with _open_raster(name) as image:
        return image.size


def write_cached(path: Path, data: bytes) -> None:
    """Write so that a reader in any process sees the whole file or none."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(data)
        try:
            draft.replace(path)
        except PermissionError:
            # Windows cannot replace a file that is open. Its name says that it holds the same.
            if not path.exists():
                raise


def _is_svg(filename: str) -> bool:
    return filename.lower().endswith(".svg")


def _named(data: bytes, extension: str) -> Picture:
    return Picture(name=f"{hashlib.sha256(data).hexdigest()[:24]}.{extension}", data=data)


def _drawing(data: bytes) -> Picture:
    _require_small(len(data))
    for embedded in svg.check_svg(data):
        with _bitmap(embedded) as image:
            image.verify()
    return _named(data, "svg")


def _require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise PackError(_("A picture can be at most 30 MB."))


@contextmanager
def _bitmap(data: bytes) -> Iterator[Image.Image]:
    """The picture with only its header read. Whatever fails to decode later is refused too."""
    try:
        image = Image.open(io.BytesIO(data), formats=FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        yield image
    except Image.DecompressionBombError as error:
        raise PackError(_("A picture can have at most 60 megapixels.")) from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError, AssertionError) as error:
        raise PackError(
            _("This is not a whole JPEG, PNG, WebP, AVIF, HEIC or SVG picture.")
        ) from error


def _upright_pixels(image: Image.Image) -> Image.Image:
    scale = min(1, svg.LONGEST_SIDE / max(image.size))
    size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
    image.draft(None, size)  # A JPEG decodes straight to a half, a quarter or an eighth.
    if image.mode.startswith("I"):  # Sixteen bits of grey, which `convert` would clip to white.
        image = image.point(lambda level: level / 256)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode not in (mode, "CMYK"):  # A CMYK profile describes inks, so they must stay.
        image = image.convert(mode)
    pixels = image.resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
    orientation = pixels.getexif().get(ExifTags.Base.Orientation, 1)
    pixels = _in_srgb(pixels, mode)
    pixels.info.clear()
    pixels.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(pixels, in_place=True)
    return pixels


def _in_srgb(image: Image.Image, mode: str) -> Image.Image:
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):  # A broken profile costs only a little colour.
            converted = ImageCms.profileToProfile(image, io.BytesIO(profile), SRGB, outputMode=mode)
            return cast(Image.Image, converted)
    return image.convert(mode)


def _open_raster(name: str) -> Image.Image:
    if not _raster_path(name).exists():
        cache_rasters([Picture.objects.get(name=name)])
    return Image.open(_raster_path(name))


def _raster_path(name: str) -> Path:
    return Path(settings.CACHE_DIR, "rasters", name)
