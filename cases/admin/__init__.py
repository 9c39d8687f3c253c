"""The studio's editors for a museum pack. Importing each module registers its admin.

Those of scenes and case files need the engine, so `games.admin` registers them.
"""

from cases.admin import clues, mixes, suspects, symbols

__all__ = ["clues", "mixes", "suspects", "symbols"]
