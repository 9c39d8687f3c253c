"""Ways to spoil a good input."""

import io
import json
import re
import zipfile

TEXTS = [
    *("", " ", "\0", "a\0b", "\ud800", "x\udfffy", "\r\n", "\u202e", "\ufeff", "\u2028", "\ufffe"),
    *("İ" * 60, "ß" * 60, "\ufdfa" * 24, "e" + "\u0301" * 300, "²", "٣", "\U0001d7d8", "a" * 5000),
    *("%s", "%(x)d", "{0}", "{", "<b>", '"', "'", ",", "\\", "/", ".", "a/b/c", "=1+1", "null"),
    *("nan", "inf", "-inf", "1e999", "1e-999", "-0", "1.5", "0x10", "9" * 30, "9" * 5000),
]
NUMBERS = [0, 1, -1, 2, 5, 255, 2**15, 2**31, 2**63, -(2**63) - 1, 2**64, 10**400, 0.5, 1e308]
VALUES = [*TEXTS, *NUMBERS, *map(float, ("nan", "inf")), None, True, False, [], {}, [[]], {"": 0}]
DEEP = "<deep>"  # Stands for more nesting than Python could write out.


def spoil_value(rng, node):
    """A copy of plain data with one part replaced, renamed, repeated or dropped."""
    if not isinstance(node, dict | list) or not node or rng.random() < 0.03:
        alike = {str: TEXTS, int: NUMBERS}.get(type(node), VALUES)
        return rng.choice(alike if rng.random() < 0.7 else [*VALUES, DEEP, DEEP, DEEP])
    node, luck = node.copy(), rng.random()
    key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
    if luck < 0.08:
        del node[key]
    elif luck < 0.16 and isinstance(node, dict):
        node[rng.choice(TEXTS)] = node[key]
    elif luck < 0.16:
        node += [node[key]] * rng.choice([1, 300])
    else:
        node[key] = spoil_value(rng, node[key])
    return node


def as_json(rng, value):
    depth = rng.choice([20, 500, 900, 950, 100_000])
    return json.dumps(value).replace(f'"{DEEP}"', "[" * depth + "]" * depth).encode()


def spoil_bytes(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 2, 8])):
        # Headers are at the ends.
        size = len(data)
        at = rng.choice([rng.randint(0, size), rng.randint(0, 200), size - rng.randint(0, 200)])
        span = rng.choice([1, 1, 2, 4])
        match rng.randrange(8):
            case 0:
                del data[at : at + rng.choice([span, size])]
            case 1:
                data[at:at] = data[at : at + rng.randint(1, 40)] * rng.choice([1, 3000])
            case 2 | 3:
                data[at : at + span] = rng.choice([b"\0", b"\xff", b"\x7f"]) * span
            case _:
                data[at : at + span] = rng.randbytes(span)
    return bytes(data)


def spoil_text(rng, text):
    """Replace or repeat a few words or numbers, and leave the punctuation that holds them."""
    for _ in range(rng.choice([1, 1, 3])):
        pattern = rng.choice([r"[\d.]+", r"\w+", r'(?<==")[^"]*', r"<[^<>]*/>", r"[^\n]+\n", r"\W"])
        if found := list(re.finditer(pattern, text[:50_000])):
            old = rng.choice(found)
            others = [*TEXTS, *map(str, NUMBERS), rng.choice(found)[0], old[0][:200] * 1500]
            text = text[: old.start()] + rng.choice(others) + text[old.end() :]
    return text


def utf8(text):
    return text.encode(errors="surrogatepass")


def zipped(files):
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return file.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
