"""Table codes: short, free of lookalike characters, and too many to guess."""

import re
import secrets

from accounts.codes import as_typed
from tabletop.core.engine import require

# No vowels, so that no code spells a word.
ALPHABET = "CDFHJKMNPRTVWXY34679"
LENGTH = 7
_CODE = re.compile(f"[{ALPHABET}]{{{LENGTH}}}")

# Other apps' codes are told apart by length. Each names the view that takes one as POST["code"].
other_code_views: dict[int, str] = {}


def register_code_view(length: int, view_name: str) -> None:
    other_code_views[length] = view_name


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def is_well_formed(code: str) -> bool:
    return _CODE.fullmatch(code) is not None


def parse(typed: str) -> str:
    require(is_well_formed(code := as_typed(typed)), "no_table")
    return code
