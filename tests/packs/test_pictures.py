import io
import struct

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image, ImageCms, ImageFile

from packs.errors import PackError
from packs.pictures import MAX_BYTES, open_picture, picture_from, picture_from_upload, store_upload
from packs.renditions import rendition_url

CORNERS = {(0, 0): (255, 0, 0), (1, 0): (0, 255, 0), (0, 1): (0, 0, 255), (1, 1): (255, 255, 0)}
# How a camera stores an upright view, for each EXIF orientation.
AS_STORED = {
    1: None,
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_90,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_270,
}


def encoded(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def opened(picture):
    return Image.open(io.BytesIO(picture.data))


def photo(format, orientation=1, size=(128, 96)):
    view = Image.new("RGB", (2, 2))
    for corner, colour in CORNERS.items():
        view.putpixel(corner, colour)
    view = view.resize(size, Image.Resampling.NEAREST)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif[ExifTags.Base.Artist] = "Mrs Secret"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: b"Secret Street"}
    stored = view if orientation == 1 else view.transpose(AS_STORED[orientation])
    return encoded(stored, format, exif=exif.tobytes(), xmp=b"<x>Secret</x>")


@pytest.mark.parametrize("orientation", AS_STORED)
@pytest.mark.parametrize("format", ["JPEG", "HEIF", "AVIF", "PNG", "WEBP"])
def test_every_orientation_comes_out_upright_and_without_metadata(format, orientation):
    original = photo(format, orientation)
    picture = picture_from_upload(original, "IMG_0001")
    image = opened(picture)
    assert image.size == (128, 96)
    for (x, y), colour in CORNERS.items():
        assert image.getpixel((32 + 64 * x, 24 + 48 * y)) == pytest.approx(colour, abs=30)
    assert b"Secret" in original and b"Secret" not in picture.data
    assert not image.getexif()


def test_a_large_photo_shrinks_to_the_size_of_a_scene():
    assert opened(picture_from_upload(photo("JPEG", 6, (3000, 4000)), "a.jpg")).size == (1200, 1600)


@pytest.mark.parametrize(
    ("image", "format", "expected"),
    [
        (Image.new("I;16", (9, 9), 128 * 256), "PNG", (128, 128, 128, 255)),
        (Image.new("CMYK", (9, 9), (255, 0, 0, 0)), "JPEG", (0, 255, 255, 255)),
        (Image.new("LA", (9, 9), (0, 100)), "PNG", (0, 0, 0, 100)),
        (Image.new("1", (9, 9), 1), "PNG", (255, 255, 255, 255)),
    ],
)
def test_unusual_pixels_keep_their_colour(image, format, expected):
    cleaned = opened(picture_from_upload(encoded(image, format), "a")).convert("RGBA")
    assert cleaned.getpixel((4, 4)) == pytest.approx(expected, abs=6)


@pytest.mark.parametrize(
    "profile", [b"nonsense", ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()]
)
def test_a_colour_profile_is_not_kept(profile):
    data = encoded(Image.new("RGB", (9, 9), "red"), "JPEG", icc_profile=profile)
    image = opened(picture_from_upload(data, "a.jpg"))
    assert "icc_profile" not in image.info
    assert image.getpixel((4, 4)) == pytest.approx((255, 0, 0), abs=6)


def grey_press_profile():
    """An ICC profile for a press on which cyan ink comes out mid-grey."""
    identity = struct.pack(">9i", *(65536 * (at % 4 == 0) for at in range(9)))
    curve = bytes(range(256))
    lab = b"".join(bytes([{0b0000: 255, 0b1000: 128}.get(cmyk, 0), 128, 128]) for cmyk in range(16))
    table = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + identity + curve * 4 + lab + curve * 3
    header = struct.pack(">I4xI12s12x4s", 144 + len(table), 0x02100000, b"prtrCMYKLab ", b"acsp")
    return header.ljust(128, b"\0") + struct.pack(">I4sII", 1, b"A2B0", 144, len(table)) + table


@pytest.mark.parametrize(
    ("profile", "expected"),
    [(grey_press_profile(), (119, 119, 119)), (b"nonsense", (0, 255, 255))],
    ids=["sound", "broken"],
)
def test_inks_are_read_by_their_profile(profile, expected):
    data = encoded(Image.new("CMYK", (9, 9), (255, 0, 0, 0)), "JPEG", icc_profile=profile)
    colour = opened(picture_from_upload(data, "a.jpg")).getpixel((4, 4))
    assert colour == pytest.approx(expected, abs=6)


def test_too_many_pixels_are_refused_before_any_is_decoded(monkeypatch):
    data = encoded(Image.new("1", (8000, 7501)), "PNG")
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda image: pytest.fail("decoded"))
    with pytest.raises(PackError, match="60 megapixels"):
        picture_from_upload(data, "huge.png")


def test_too_many_bytes_are_refused_unread():
    upload = SimpleUploadedFile("huge.jpg", bytes(MAX_BYTES + 1))
    with pytest.raises(PackError, match="30 MB"):
        store_upload(upload)
    assert upload.tell() == 0


@pytest.mark.parametrize("format", ["JPEG", "HEIF", "AVIF", "PNG", "WEBP"])
def test_a_cut_off_picture_is_refused(format):
    data = encoded(Image.effect_noise((128, 96), 50).convert("RGB"), format)
    for length in (0, 20, len(data) // 2):
        with pytest.raises(PackError, match="not a whole"):
            picture_from_upload(data[:length], "cut")


def test_a_pack_keeps_clean_pictures_as_they_are_and_cleans_the_rest():
    clean = picture_from_upload(photo("JPEG"), "a.jpg")
    assert picture_from(clean.data, clean.name).name == clean.name
    for format in ("JPEG", "PNG", "WEBP"):
        taken = picture_from(photo(format, 6), "from-a-phone")
        assert opened(taken).size == (128, 96) and b"Secret" not in taken.data


def test_the_cache_is_rebuilt_from_the_database(db, settings, tmp_path):
    name = store_upload(SimpleUploadedFile("a.jpg", photo("JPEG"))).name
    settings.CACHE_DIR = tmp_path
    assert open_picture(name).size == (128, 96)


def test_a_rendition_is_scaled_and_needs_its_signature(db, client):
    url = rendition_url((store_upload(SimpleUploadedFile("a.jpg", photo("JPEG"))).name,), 64)
    answer = client.get(url)
    assert Image.open(io.BytesIO(answer.content)).size == (64, 48)
    assert "immutable" in answer["Cache-Control"]
    assert client.get(url.replace("/64-", "/6400-")).status_code == 404


def test_a_sliver_is_not_scaled_up_without_bound(db, client):
    sliver = SimpleUploadedFile("a.png", encoded(Image.new("RGB", (1, 1600)), "PNG"))
    answer = client.get(rendition_url((store_upload(sliver).name,), 240))
    assert Image.open(io.BytesIO(answer.content)).size == (1, 960)


def test_a_png_that_has_lost_its_palette_is_refused():
    Image.new("RGB", (4, 4), "red").quantize().save(file := io.BytesIO(), "PNG")
    png = file.getvalue()
    with pytest.raises(PackError, match="not a whole"):
        picture_from_upload(png[: png.index(b"PLTE") - 4] + png[png.index(b"IDAT") - 4 :], "a.png")
