"""Made-up pictures for the studio's tests."""

import hashlib
import io
import random

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageDraw


def photo(seed=0, size=(1200, 800)):
    """A grainy room, cluttered with boxes and lines."""
    rng = random.Random(seed)
    image = Image.new("RGB", size, "#b9854f")
    pen = ImageDraw.Draw(image)
    for _ in range(70):
        x, y = rng.randrange(size[0]), rng.randrange(size[1])
        box = (x, y, x + rng.randrange(size[0] // 5), y + rng.randrange(size[1] // 4))
        pen.rectangle(box, tuple(rng.randbytes(3)), "black", width=2)
        pen.line(box, tuple(rng.randbytes(3)), width=2)
    return Image.blend(image, noise(size, 2, seed), 0.06)


def noise(size, grain, seed=0):
    small = (size[0] // grain, size[1] // grain)
    speckles = random.Random(seed).randbytes(small[0] * small[1])
    return Image.frombytes("L", small, speckles).resize(size).convert("RGB")


def drawing(width=30, size=(600, 400)):
    """A crossed box in pen, off centre on grey paper."""
    image = Image.new("RGB", size, "#d8d4cc")
    pen = ImageDraw.Draw(image)
    pen.rectangle((40, 40, 340, 340), outline="#333", width=width)
    pen.line((40, 40, 340, 340), fill="#333", width=width)
    return image


def as_upload(image, name="photo.jpg"):
    file = io.BytesIO()
    image.save(file, "PNG" if name.endswith(".png") else "JPEG", quality=90)
    return SimpleUploadedFile(name, file.getvalue())


def digest_of_pixels(jpeg):
    """Preparing a room in the background changes its scenes' bytes, but not their pixels."""
    return hashlib.sha256(Image.open(io.BytesIO(jpeg)).tobytes()).hexdigest()
