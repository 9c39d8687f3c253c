"""Finds the names of a pack's items in the texts that tell of them."""

import re
from collections.abc import Iterable, Mapping

# Chinese, Japanese and Korean put no space between a name and the next word.
_LETTER = r"[^\W\u2e80-\ud7ff]"


def pattern_for(names: Iterable[str], flags: int = 0) -> re.Pattern[str]:
    """Matches any of the names as a whole word, preferring "Mia Rossi" to "Mia"."""
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    return re.compile(rf"(?<!{_LETTER})(?:{choices})(?!{_LETTER})", flags)


def mentions(text: str, name: str) -> bool:
    return bool(pattern_for([name], re.IGNORECASE).search(text))


def renamed(text: str, names: Mapping[str, str], max_length: int, flags: int = 0) -> str:
    """The text with each old name swapped for its new one, unless that makes it too long."""
    folded = {old.casefold(): new for old, new in names.items()}

    def new_name(old: re.Match[str]) -> str:
        return names.get(old[0]) or folded.get(old[0].casefold(), old[0])

    result = pattern_for(names, flags).sub(new_name, text)
    return result if len(result) <= max_length else text
