"""Turns SVG into pixels. Browsers only ever get the pixels, so no uploaded script can run."""

import base64
import binascii
import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from xml.etree.ElementTree import Element, ParseError, XMLParser, tostring

import fontpkg_atkinson_hyperlegible
import resvg_py
from defusedxml.ElementTree import DefusedXMLParser  # type: ignore[import-untyped]
from django.utils.translation import gettext as _
from PIL import ImageFont

from packs import sandbox
from packs.errors import PackError

LONGEST_SIDE = 1600
SECONDS_EACH = 60
MAX_DEPTH = 100  # The renderer recurses, and overflows its stack.
MAX_EXPANSION = 10 * 2**20  # Characters that entities and default attributes may add.
FRAGMENT = re.compile(r"#[^/\\]*")
EMBEDDED = re.compile(r"data:image/(?:png|jpeg);base64,([A-Za-z0-9+/= \r\n]*)")
DPI = 96
PIXELS_IN = {
    "": 1,
    "px": 1,
    "in": DPI,
    "cm": DPI / 2.54,
    "mm": DPI / 25.4,
    "pt": DPI / 72,
    "pc": 16,
}
LENGTH = re.compile(r"(\d+(?:\.\d*)?|\.\d+)(px|in|cm|mm|pt|pc|)")
# The site's own font stands in for every other, so that all servers draw the same picture.
FONT = "Atkinson Hyperlegible"
FONT_FOLDER = fontpkg_atkinson_hyperlegible.ROOT / "files"


def check_svg(source: bytes) -> list[bytes]:
    """Refuse what is not SVG, or would make the renderer read a file. Returns what it embeds."""
    root = parse(source)
    if _tag(root) != "svg":
        raise PackError(_("This is not an SVG picture."))
    level = [root]
    for _depth in range(MAX_DEPTH):
        level = [child for element in level for child in element]
    if level:
        raise PackError(_("An SVG picture is too intricate to draw."))
    links = [
        value
        for element in root.iter()
        if _tag(element) != "a"  # A hyperlink loads nothing.
        for attribute, value in element.attrib.items()
        if attribute.endswith("href") and not FRAGMENT.fullmatch(value)
    ]
    return [_embedded(link) for link in links]


def check_text(source: bytes) -> None:
    """Refuse lettering that would be missing from the picture."""
    for element in _undrawable_text(parse(source)):
        message = _("The text “%(text)s” cannot be drawn. Convert it to paths, and save again.")
        raise PackError(message % {"text": _words(element)[:30]})


def rasterise(sources: Sequence[bytes], longest_side: int = 0) -> Generator[bytes]:
    """A PNG for each."""
    draw = partial(render, longest_side=longest_side)
    try:
        yield from sandbox.run_each(draw, sources, seconds=SECONDS_EACH)
    except sandbox.OverLimit as error:
        raise PackError(_("An SVG picture is too intricate to draw.")) from error
    except sandbox.Failed as error:
        raise PackError(_("An SVG picture cannot be drawn: %s") % error) from error


def parse(source: bytes) -> Element:
    """Allows entities that stand for a little plain text, as Illustrator's do, and no others."""

    references, elements, defaults = source.count(b"&"), source.count(b"<"), 0

    def check_entity(name: str, is_parameter: bool, value: str | None, *where: str) -> None:
        if is_parameter or value is None or {"&", "<"} & set(value):
            raise ValueError("The entity names a file, or holds markup or other entities.")
        if len(value) * references > MAX_EXPANSION:
            raise ValueError("The entity could expand too far.")

    def check_default(tag: str, name: str, kind: str, value: str | None, required: bool) -> None:
        nonlocal defaults
        defaults += len(name + value) if value is not None else 0
        if defaults * elements > MAX_EXPANSION:
            raise ValueError("Default attributes could expand too far.")

    if b"<!DOCTYPE" in source or b"\0" in source:  # UTF-16 could hide a DOCTYPE.
        parser = DefusedXMLParser()
        parser.parser.EntityDeclHandler = check_entity
        parser.parser.AttlistDeclHandler = check_default
    else:
        parser = XMLParser()  # Several times quicker, and with no DOCTYPE nothing can be declared.
    try:
        parser.feed(source.decode())
        root: Element = parser.close()
    except (ParseError, ValueError, LookupError) as error:
        raise PackError(_("This is not plain, well-formed SVG in UTF-8.")) from error
    return root


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _embedded(link: str) -> bytes:
    # The renderer takes anything that it cannot decode for the name of a file.
    if match := EMBEDDED.fullmatch(link):
        with suppress(binascii.Error):
            return base64.b64decode("".join(match[1].split()), validate=True)
    raise PackError(_("This SVG links to another file. Embed it, and save again."))


def _words(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _undrawable_text(parent: Element) -> Iterator[Element]:
    for element in parent:
        match _tag(element):
            case "text":
                if not all(map(_font_has, set(_words(element)))):
                    yield element
            case "flowRoot" | "foreignObject":
                # The renderer skips these. In a switch, plain text follows to take their place.
                if _words(element) and _tag(parent) != "switch":
                    yield element
            case _:
                yield from _undrawable_text(element)


@cache
def _font_has(character: str) -> bool:
    font = ImageFont.truetype(FONT_FOLDER / "AtkinsonHyperlegible-Regular.ttf", 24)
    return bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))


def _longest_side(root: Element) -> int:
    """Twice life size, to stay crisp on dense screens. With no stated size, it may be a scene."""
    box = root.get("viewBox", "").replace(",", " ").split()[2:]
    lengths = [LENGTH.fullmatch(root.get(side, "").strip()) for side in ("width", "height")]
    stated = [float(length[1]) * PIXELS_IN[length[2]] for length in lengths if length]
    if not (box and stated):
        return LONGEST_SIDE
    return int(min(LONGEST_SIDE, max(2 * max(*stated, *map(float, box)), 256)))


def render(source: bytes, longest_side: int = 0) -> bytes:
    """A PNG, drawn in this process. Anything uploaded goes through `rasterise` instead."""
    root = parse(source)
    for element in list(_undrawable_text(root)):  # It would come out as empty boxes.
        element.clear()
    side = longest_side or _longest_side(root)
    return resvg_py.svg_to_bytes(
        # The tree that was checked, so that the renderer never reads a DTD in its own way.
        svg_string=tostring(root, "unicode"),
        width=side,
        height=side,
        dpi=DPI,
        skip_system_fonts=True,
        font_dirs=[str(FONT_FOLDER)],
        font_family=FONT,
        serif_family=FONT,  # Also the renderer's last resort.
    )
