"""Reading a code that someone has typed, on whatever keyboard they have."""

import unicodedata

# Each Latin capital or digit, with the Cyrillic and Greek capitals that look like it.
_LOOK_ALIKES = {
    "A": "\u0410\u0391",
    "B": "\u0412\u0392",
    "C": "\u0421",
    "E": "\u0415\u0395",
    "H": "\u041d\u0397",
    "J": "\u0408",
    "K": "\u041a\u039a",
    "M": "\u041c\u039c",
    "N": "\u039d",
    "P": "\u0420\u03a1",
    "S": "\u0405",
    "T": "\u0422\u03a4",
    "X": "\u0425\u03a7",
    "Y": "\u0423\u04ae\u03a5",
    "Z": "\u0396",
    "3": "\u0417",
}
_LATIN = {other: latin for latin, others in _LOOK_ALIKES.items() for other in others}
_SEPARATORS = ("Zs", "Pd", "Cf")  # Spaces, dashes, and the invisible marks that pasting brings.
_OTHER_DASHES = "\u2212\u30fc"  # A minus sign, and what the dash key gives in Japanese.


def as_typed(text: str) -> str:
    """In Latin capitals and digits, with nothing between them."""
    return "".join(map(_plain, unicodedata.normalize("NFKC", text).upper()))


def _plain(letter: str) -> str:
    if letter.isspace() or letter in _OTHER_DASHES or unicodedata.category(letter) in _SEPARATORS:
        return ""
    return str(int(letter)) if letter.isdecimal() else _LATIN.get(letter, letter)
