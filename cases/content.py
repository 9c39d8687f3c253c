"""The museum's content as a release freezes it. Pure data, so that the engine can read it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from random import Random
from typing import Annotated, Literal, Protocol, get_args

from msgspec import UNSET, Meta, Struct, UnsetType

from cases.prominence import prominences
from packs.content import PackContent

Shape = Literal["square", "triangle", "circle", "cross", "star"]
Colour = Literal["purple", "red", "green", "blue"]
Difficulty = Literal["easy", "medium", "hard", "mastermind"]
Style = Literal["engraved", "painted", "stitched", "shadow", "leaded", "stencilled"]
Relief = Literal["flat", "raised", "sunken", "domed"]
StatementKind = Literal[
    "has", "lacks", "either", "not_both", "if_then", "one_of", "both", "neither"
]

SHAPES: tuple[Shape, ...] = get_args(Shape)
COLOURS: tuple[Colour, ...] = get_args(Colour)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
STYLES: tuple[Style, ...] = get_args(Style)
STATEMENT_KINDS: tuple[StatementKind, ...] = get_args(StatementKind)
VARIANTS = (1, 2, 3, 4, 5)
STRIPES = 12
MAX_SHIFT = 20  # Cases.
MAX_CHAPTER = 12  # Cases.
CASES_TO_PROMOTE = 6  # Of a chapter.
MAX_TEACHING = 12  # Lines.
LONGEST_LINE = 300
# By the level of a case's witnesses, unless the case sets its own.
WITNESS_LINE_UPS = {1: 8, 2: 12, 3: 12, 4: 16, 5: 8}
LAYERED_PORTRAIT, WHOLE_PORTRAIT = "layered", "whole"
# The odds that a symbol hides in a face of level 1, 2, 3 or 4.
ODDS: dict[Difficulty, tuple[int, int, int, int]] = {
    "easy": (4, 1, 0, 0),
    "medium": (1, 2, 1, 0),
    "hard": (0, 1, 1, 1),
    "mastermind": (0, 0, 1, 1),
}
# Mastermind uses only the least prominent of those faces, with these odds from the least up.
PROMINENCE_ODDS = (3, 3, 2, 1, 1)

Slug = Annotated[str, Meta(pattern=r"^[-a-zA-Z0-9_]{1,50}\Z")]
Name = Annotated[str, Meta(min_length=1, max_length=80)]
ShortText = Annotated[str, Meta(max_length=LONGEST_LINE)]
LongText = Annotated[str, Meta(max_length=1000)]
Phrase = Annotated[str, Meta(max_length=80)]
PictureName = Annotated[str, Meta(min_length=1)]
Variant = Annotated[int, Meta(ge=1, le=5)]
Pixels = Annotated[int, Meta(ge=0, le=1600)]
Point = tuple[Annotated[float, Meta(ge=0, le=1600)], Annotated[float, Meta(ge=0, le=1600)]]
Corners = tuple[Point, Point, Point, Point]
HexColour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
Count = Annotated[int, Meta(ge=0, le=20)]
Percent = Annotated[int, Meta(ge=0, le=100)]
MapPoint = tuple[Percent, Percent]  # Across and down the map.


class Item(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Symbol(Item, frozen=True):
    shape: Shape
    variant: Variant
    name: Name
    picture: PictureName
    description: ShortText = ""


class Ornament(Item, frozen=True):
    """A decoy, stamped like a symbol."""

    slug: Slug
    name: Name
    picture: PictureName


class Clue(Item, frozen=True):
    slug: Slug
    name: Name
    colour: Colour
    picture: PictureName
    layer: PictureName
    barcode: Annotated[str, Meta(pattern=rf"^[01]{{{STRIPES}}}\Z")]
    # What follows "The thief" in a statement: "wears a hat", and "has no hat".
    having: Phrase = ""
    lacking: Phrase = ""
    after_if: Phrase = ""  # For a language that words `having` otherwise there, as German does.


class Suspect(Item, frozen=True):
    slug: Slug
    name: Name
    traits: tuple[Slug, Slug, Slug, Slug]  # One clue of each colour, in the order of COLOURS.
    figure: PictureName
    species: ShortText = ""
    attitude: ShortText = ""
    extra: bool = False  # Joins the line-up only at tables of five or six.
    dressed: bool = False  # The figure is a whole portrait, with the traits' tiles in its corners.
    confession: ShortText = ""


class Face(Item, frozen=True):
    """An object, or part of one, that can be drawn as any variation of one shape."""

    shape: Shape
    corners: Corners  # Of the box around it, from its own top left.
    ground: HexColour  # For what is white in a symbol's picture.
    ink: HexColour  # For what is black.
    level: Annotated[int, Meta(ge=1, le=4)] = 2  # How hard it is to notice.
    relief: Relief = "raised"
    drawn: bool = False  # The picture shows an innocent form of its own there.

    @property
    def is_extra(self) -> bool:
        """Whether it is one of the many that only harder cases add to a room."""
        return self.level == 4


class Spot(Item, frozen=True, cache_hash=True):
    x: Pixels
    y: Pixels
    size: Annotated[int, Meta(ge=10, le=400)]
    tilt: Annotated[int, Meta(ge=-45, le=45)] = 0
    squash: Annotated[float, Meta(ge=0.5, le=1)] = 1.0
    style: Style = "painted"
    area: ShortText = ""
    place: ShortText = ""
    # Set on a scene whose symbols are already drawn in.
    shape: Shape | Literal[""] = ""
    variant: Annotated[int, Meta(ge=0, le=5)] = 0
    # Set where the symbol is an object of the room, and not a stamp.
    face: Face | UnsetType = UNSET


class Scene(Item, frozen=True, dict=True):
    slug: Slug
    name: Name
    picture: PictureName
    spots: Annotated[tuple[Spot, ...], Meta(max_length=200)]
    description: ShortText = ""
    width: Annotated[int, Meta(ge=1, le=1600)] = 1600
    height: Annotated[int, Meta(ge=1, le=1600)] = 1000
    wing: str = ""  # The rank whose shifts are played here.
    fact: ShortText = ""  # Shown with the credit once the room is solved.
    credit: ShortText = ""

    @cached_property
    def areas(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(spot.area for spot in self.spots))

    @property
    def is_fixed(self) -> bool:
        return any(spot.shape for spot in self.spots)

    @property
    def faces(self) -> dict[int, Face]:
        """By the index of their spots."""
        return {index: spot.face for index, spot in enumerate(self.spots) if spot.face}

    def candidates(self, shape: Shape, difficulty: Difficulty) -> list[int]:
        """The spots whose faces may hold this shape, each as many times as its odds."""
        faces = {index: face for index, face in self.faces.items() if face.shape == shape}
        odds = ODDS[difficulty]
        spots = [i for i, face in faces.items() for _ in range(odds[face.level - 1])] or list(faces)
        if difficulty != "mastermind":
            return spots
        scores = prominences({i: f.corners for i, f in faces.items()}, self.width, self.height)
        ranked = zip(sorted(spots, key=scores.__getitem__), PROMINENCE_ODDS, strict=False)
        return [index for index, times in ranked for _ in range(times)]

    def pick_spots(self, difficulty: Difficulty, rng: Random) -> dict[Shape, int]:
        """Where each shape hides in a deal outside a game. An unfinished scene may lack some."""
        if self.faces:
            options = {shape: self.candidates(shape, difficulty) for shape in SHAPES}
            return {shape: rng.choice(spots) for shape, spots in options.items() if spots}
        count = len(self.spots)
        return dict(zip(SHAPES, rng.sample(range(count), min(count, len(SHAPES))), strict=False))


class CaseFile(Item, frozen=True, cache_hash=True):
    slug: Slug
    title: Name
    difficulty: Difficulty
    briefing: LongText = ""
    seconds: Annotated[int, Meta(ge=180, le=540)] = 300
    culprits: Annotated[int, Meta(ge=1, le=4)] = 1
    required_clues: tuple[Slug, ...] = ()
    free_clues: tuple[Slug, ...] = ()
    named_culprits: Annotated[tuple[Slug, ...], Meta(max_length=4)] = ()
    line_up: Annotated[int, Meta(ge=0, le=256)] = 0  # 0 puts every suspect in play.
    red_herrings: bool = False
    silence: bool = False
    blind_operator: bool = False
    time_penalty: Annotated[int, Meta(ge=0, le=120)] = 0
    rooms: tuple[Slug, ...] = ()  # Empty for any.
    witnesses: Annotated[int, Meta(ge=0, le=5)] = 0  # The level of their statements. 0 for none.
    search: bool = True  # Without it, every statement is out at once.
    share_statements: bool = False
    require_reasons: bool = False
    picture: str = ""
    epilogue: LongText = ""  # Read on a win.
    secret_culprit: str = ""  # The slug of the suspect who always did it. Players are not told.

    @property
    def solo(self) -> bool:
        return not (self.silence or self.blind_operator)

    @property
    def line_up_size(self) -> int:
        """How many suspects are in play, or 0 for all."""
        return self.line_up or WITNESS_LINE_UPS.get(self.witnesses, 0)


class Mix(Item, frozen=True):
    """How many cases of each difficulty make up a rank's shift."""

    rank: Slug  # An `accounts.ranks.Rank`, which `cases.faults` checks.
    easy: Count = 0
    medium: Count = 0
    hard: Count = 0
    mastermind: Count = 0

    @property
    def counts(self) -> dict[Difficulty, int]:
        return {difficulty: getattr(self, difficulty) for difficulty in DIFFICULTIES}


class Wording(Item, frozen=True):
    """One way to say a statement. `cases.statements` fills in its placeholders."""

    kind: StatementKind
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_LINE)]


class Chapter(Item, frozen=True):
    rank: Slug  # An `accounts.ranks.Rank`, which `cases.faults` checks.
    title: Name
    cases: Annotated[tuple[Slug, ...], Meta(max_length=MAX_CHAPTER)] = ()
    opening: LongText = ""
    closing: LongText = ""
    first_scene: str = ""  # The slug of a small case that teaches the chapter's idea.
    teaching: Annotated[tuple[ShortText, ...], Meta(max_length=MAX_TEACHING)] = ()
    # The chapter's own stop on the map, then one for each case. See `cases.story_map`.
    stops: Annotated[tuple[MapPoint, ...], Meta(max_length=MAX_CHAPTER + 1)] = ()


class Theme(Item, frozen=True):
    """What a pack shows in place of the site's own. `cases.theme` fills in what is blank."""

    narrator_name: Phrase = ""
    narrator_picture: str = ""
    object_name: Phrase = ""  # What is stolen, as it reads inside a sentence: "the MacGuffin".
    object_picture: str = ""  # In its place.
    empty_picture: str = ""  # Its place without it.
    map_picture: str = ""
    logo: str = ""
    welcome: LongText = ""


THEME_PICTURES = ("narrator_picture", "object_picture", "empty_picture", "map_picture", "logo")
PICTURE_FIELDS = frozenset({"picture", "layer", "figure", *THEME_PICTURES})


class Trait(Protocol):
    """A clue, frozen or in a draft."""

    @property
    def picture(self) -> str: ...
    @property
    def layer(self) -> str: ...


def portrait_of(figure: str, traits: Sequence[Trait], dressed: bool) -> tuple[str, ...]:
    """A portrait's pictures and then its layout. They come from the traits, so cannot differ."""
    if dressed:
        return (figure, *(trait.picture for trait in traits), WHOLE_PORTRAIT)
    purple, red, green, blue = (trait.layer for trait in traits)
    return (purple, figure, green, red, blue, LAYERED_PORTRAIT)


class Museum(PackContent, frozen=True, cache_hash=True, dict=True):
    symbols: tuple[Symbol, ...]
    ornaments: Annotated[tuple[Ornament, ...], Meta(max_length=200)]
    clues: tuple[Clue, ...]
    suspects: Annotated[tuple[Suspect, ...], Meta(max_length=256)]
    scenes: Annotated[tuple[Scene, ...], Meta(max_length=1000)]
    cases: Annotated[tuple[CaseFile, ...], Meta(max_length=2000)]
    mixes: tuple[Mix, ...]
    chapters: tuple[Chapter, ...] = ()  # At most one for each rank, lowest first.
    wordings: Annotated[tuple[Wording, ...], Meta(max_length=200)] = ()
    theme: Theme = Theme()

    @cached_property
    def symbol(self) -> dict[tuple[Shape, int], Symbol]:
        return {(symbol.shape, symbol.variant): symbol for symbol in self.symbols}

    @cached_property
    def clue(self) -> dict[str, Clue]:
        return {clue.slug: clue for clue in self.clues}

    @cached_property
    def suspect(self) -> dict[str, Suspect]:
        return {suspect.slug: suspect for suspect in self.suspects}

    @cached_property
    def scene(self) -> dict[str, Scene]:
        return {scene.slug: scene for scene in self.scenes}

    @cached_property
    def case(self) -> dict[str, CaseFile]:
        return {case.slug: case for case in self.cases}

    @cached_property
    def chapter(self) -> dict[str, Chapter]:
        """By rank."""
        return {chapter.rank: chapter for chapter in self.chapters}

    @cached_property
    def chapter_of(self) -> dict[str, Chapter]:
        """By the slug of one of its cases, or of its first scene."""
        return {slug: it for it in self.chapters for slug in (it.first_scene, *it.cases) if slug}

    @cached_property
    def listed_cases(self) -> tuple[CaseFile, ...]:
        """Without the chapters' first scenes, which only teach."""
        first_scenes = {chapter.first_scene for chapter in self.chapters}
        return tuple(case for case in self.cases if case.slug not in first_scenes)

    @cached_property
    def drawable_cases(self) -> tuple[CaseFile, ...]:
        """Those that a shift or a daily may draw without giving the story's villain away."""
        return tuple(case for case in self.listed_cases if not case.secret_culprit)

    def clues_of(self, colour: Colour) -> list[Clue]:
        return [clue for clue in self.clues if clue.colour == colour]

    def symbols_of(self, shape: Shape) -> list[Symbol]:
        return [self.symbol[shape, variant] for variant in VARIANTS]

    def portrait(self, suspect: Suspect) -> tuple[str, ...]:
        return portrait_of(suspect.figure, [self.clue[t] for t in suspect.traits], suspect.dressed)

    def scenes_for(self, case: CaseFile, wing: str) -> Sequence[Scene]:
        """The rooms that the case names, or else those of the wing, or else all."""
        named = [self.scene[slug] for slug in case.rooms]
        return named or [s for s in self.scenes if wing and s.wing == wing] or self.scenes

    def pack_format(self) -> int:
        """Format 2 brought faces, wings and cases' rooms, and 3 witnesses, extras and the story."""
        if any(clue.after_if for clue in self.clues):
            return 4
        if (
            self.chapters
            or self.wordings
            or self.theme != Theme()
            or any(clue.having or clue.lacking for clue in self.clues)
            or any(suspect.confession for suspect in self.suspects)
            or any(scene.fact or scene.credit for scene in self.scenes)
            or any(face.is_extra for scene in self.scenes for face in scene.faces.values())
            or any(c.witnesses or c.picture or c.epilogue or c.secret_culprit for c in self.cases)
            or any(c.share_statements or c.require_reasons or not c.search for c in self.cases)
        ):
            return 3
        has_new_scenes = any(scene.wing or scene.faces for scene in self.scenes)
        return 2 if has_new_scenes or any(case.rooms for case in self.cases) else 1

    def piece_pictures(self) -> list[str]:
        """What a table of up to four needs, whichever room it is dealt."""
        pieces: list[Symbol | Ornament | Clue] = [*self.symbols, *self.ornaments, *self.clues]
        portraits = (self.portrait(suspect)[:-1] for suspect in self.suspects if not suspect.extra)
        return [*(piece.picture for piece in pieces), *chain.from_iterable(portraits)]


EMPTY_MUSEUM = Museum((), (), (), (), (), (), ())
