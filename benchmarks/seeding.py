"""A made-up site of a given size, with somebody to visit each of its pages."""

import random
import uuid
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from itertools import cycle, islice

import msgspec
from django.contrib.auth.hashers import make_password
from django.db import connection, transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import Result, User
from classroom.models import Participant, SchoolClass, Teacher
from classroom.names import Name
from classroom.services.classes import create_class
from classroom.services.pupils import add_pupils
from curriculum import questions
from curriculum.models import Attempt, Quiz
from dailies import services
from games.models import Catch, PassedShift
from packs.models import Pack, Release
from packs.registry import kind_of
from packs.releases import LoadedRelease, freeze, freeze_trial, load_release
from tabletop.core.registry import daily_kinds
from tabletop.models import DailyTry, GameRecord
from tabletop.results import days

PASSWORD = "a long walk in the rain"
TABLE_SIZE, GAMES_A_LESSON = 4, 4
LOG = [{"at": 1.5, "seat": 0, "move": {"type": "dial", "shape": "star", "variant": 3}}] * 250
METRICS = {
    "museum": "scenes scenes_right search_seconds dials dials_right rulings rulings_sound clues "
    "reasons reasons_sound out_lacks_1 out_either_00 out_if_then_01 mistake_if_backwards",
    "mansion": "mysteries mysteries_solved guesses guesses_sound guess_quality",
}
dice = random.Random(1)


@dataclass(frozen=True)
class Size:
    name: str
    players: int
    results: int
    own_results: int  # Of the player who visits.
    open_tables: int
    classes: int
    pupils: int  # In each class.
    weeks: int  # Of two lessons and a piece of homework, in the class that is visited.
    packs: int
    scenes: int  # In the pack that is edited.
    cases: int


# A new site has a little of everything, so that each page takes the same path on both.
NEW = Size("new", 20, 40, 10, 1, 2, 4, 1, 1, 16, 24)
LARGE = Size("large", 10_000, 200_000, 2_000, 12, 300, 35, 39, 50, 200, 500)


@dataclass(frozen=True)
class Site:
    size: Size
    player: User
    teacher: User
    colleague: User
    admin: User
    old_class: SchoolClass  # With weeks of results.
    new_class: SchoolClass  # With none.
    pack: Pack


@transaction.atomic
def seed(size):
    """Add this much to the database."""
    player, teacher, colleague, admin = (
        User.objects.create(username=f"{size.name}-{role}", password=make_password(PASSWORD), **has)
        for role, has in {
            "player": {"has_public_profile": True, "on_leaderboards": True},
            "teacher": {},
            "colleague": {},
            "admin": {"is_staff": True, "is_superuser": True},
        }.items()
    )
    crowd = add_players(size, player)
    add_dailies([*crowd, player.pk])
    teachers = [teacher.pk, colleague.pk, *crowd[: size.classes // 3]]
    Teacher.objects.bulk_create(Teacher(user_id=pk) for pk in teachers)
    others = cycle(User.objects.filter(pk__in=teachers[1:]))
    old_class, new_class, *_ = (
        add_class(size, teacher if number < 8 else next(others), number)
        for number in range(size.classes)
    )
    old_class.teachers.add(colleague)
    add_weeks(size, old_class)
    add_public_packs(size, colleague)
    pack = add_draft(size, admin)
    return Site(size, player, teacher, colleague, admin, old_class, new_class, pack)


def starter(game):
    return load_release(Pack.objects.get(slug=game).current.digest).content


def insert(examples, changes):
    """A row for each dict of changes, copied from the examples in turn. Far quicker than models."""
    meta = examples[0]._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    rows = [
        {f.attname: f.get_db_prep_save(f.pre_save(example, True), connection) for f in fields}
        for example in examples
    ]
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {meta.db_table} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})",
            [[*(row | change).values()] for row, change in zip(cycle(rows), changes)],
        )


def result(game, subject, at):
    return Result(
        seat=0,
        game=game,
        subject=subject,
        title=subject,
        verdict=dice.choice(["won", "won", "lost"]),
        ranked=dice.random() < 0.8,
        accommodated=False,
        seconds=dice.uniform(90, 500),
        metrics={name: dice.randint(1, 30) for name in [*METRICS[game].split(), "actions"]},
        finished_at=at,
    )


def add_players(size, keenest):
    prefix = f"{size.name}-player-"
    names = ({"username": f"{prefix}{number}"} for number in range(size.players))
    insert([User(on_leaderboards=True)], names)
    crowd = list(User.objects.filter(username__startswith=prefix).values_list("pk", flat=True))
    owners = [keenest.pk] * size.own_results
    owners += dice.choices(crowd, k=size.results - size.own_results)
    dice.shuffle(owners)
    # Every other case, so that the story is under way however much has been played.
    subjects = [("museum", case.slug) for case in starter("museum").cases[::2]] * 2
    subjects += [("mansion", opponent) for opponent in ("people", "solo", "mastermind")] * 4
    examples = [
        result(*dice.choice(subjects), timezone.now() - timedelta(hours=4 * ago))
        for ago in range(1, size.own_results + 1)
    ]
    insert(examples, ({"user_id": pk, "game_id": uuid.uuid4().hex} for pk in owners))
    add_story(keenest)
    return crowd


def add_story(player):
    """A catch for each case that the player has solved, and a shift that is being kept for them."""
    wins = list(player.results.filter(game="museum", verdict="won").values_list("pk", flat=True))
    suspects = [suspect.slug for suspect in starter("museum").suspects]
    catches = ({"result_id": pk, "suspect": dice.choice(suspects)} for pk in wins)
    insert([Catch(pack="museum")], catches)
    release = Pack.objects.get(slug="museum").current.digest
    shift = {"rank": "rookie", "pack": "museum", "release": release}
    PassedShift.objects.create(result_id=wins[0], run=uuid.uuid4().hex[:16], **shift)


def add_dailies(players):
    """Everybody has solved both of today's, each more slowly than the one before."""
    now = timezone.now()
    for kind in daily_kinds().values():
        daily = services.deal(kind, days.day_at(now))
        insert(
            [DailyTry(daily=daily, started_at=now, solved=True, competes=True, effort=5)],
            (
                {"user_id": pk, "code": f"{daily.pk}-{pk}", "seconds": 60 + place}
                for place, pk in enumerate(players)
            ),
        )


def add_class(size, teacher, number):
    school_class = create_class(teacher, name=f"Class {number}")
    add_pupils(school_class, [Name(f"Pupil {n}", "Adler") for n in range(size.pupils)])
    return school_class


def add_weeks(size, school_class):
    pupils = list(school_class.pupils.all())
    users = [pupil.user_id for pupil in pupils]
    tables = [users[start : start + TABLE_SIZE] for start in range(0, len(users), TABLE_SIZE)]
    for week in range(size.weeks):
        at = timezone.now() - timedelta(weeks=size.weeks - week)
        for game in METRICS:
            lesson = school_class.lessons.create(
                title=f"Week {week + 1}: {game}", activities=[], started_at=at, ended_at=at
            )
            add_games(lesson.series, game, tables * GAMES_A_LESSON, at)
        add_exit_puzzle(lesson, pupils)
        homework = school_class.homework.create(
            stored_title="A case at home", activity="museum:grand-opening", due_at=at
        )
        add_games(homework.series, "museum", [[user] for user in users], at)


def add_exit_puzzle(lesson, pupils):
    """Everyone reads "if, then" backwards."""
    ideas, release = ["if_then"] * 5, Pack.objects.get(slug="museum").current.digest
    quiz = Quiz.objects.create(lesson=lesson, purpose="exit", ideas=ideas, release=release)
    asked = questions.deal(starter("museum"), ideas, dice)
    answers = [[each.options[each.situations.index("if_then_01")]] for each in asked]
    work = {
        "stored_questions": msgspec.to_builtins(asked),
        "answers": answers,
        "metrics": sum(map(questions.metrics, asked, answers), Counter()),
    }
    places = Participant.objects.bulk_create(
        Participant(lesson=lesson, pupil=pupil, name="Pupil") for pupil in pupils
    )
    Attempt.objects.bulk_create(Attempt(quiz=quiz, participant=each, **work) for each in places)


@cache
def unlisted_release(game):
    """No pack has it, so that no room's statistics try to replay the made-up logs."""
    return freeze_trial(game, LoadedRelease.of(replace(starter(game), translations=())))


def add_games(series, game, tables, at):
    place = {"engine_version": 1, "position": 0, "length": 1, "attempt": 1, "has_pupils": True}
    outcome = {"title": "A case", "ranked": True, "seconds": 400, "finished_at": at}
    games = {uuid.uuid4().hex: table for table in tables}
    release = unlisted_release(game)
    record = GameRecord(game=game, release=release, series=series, log=LOG, **place, **outcome)
    insert([record], ({"id": game_id} for game_id in games))
    insert(
        [result(game, "A case", at) for _ in range(7)],
        (
            {"user_id": user, "game_id": game_id, "seat": seat}
            for game_id, table in games.items()
            for seat, user in enumerate(table)
        ),
    )


def add_public_packs(size, owner):
    """Four in five are museums. Each differs a little from its starter, so none shares a cache."""
    museum, mansion = starter("museum"), starter("mansion")
    for number in range(Pack.objects.count() + 1, size.packs):
        title = f"Pack {number}"
        if number % 5:
            cases = tuple(replace(case, briefing=title) for case in museum.cases)
            game, content = "museum", replace(museum, cases=cases)
        else:
            first, *rest = mansion.deck.categories
            deck = replace(mansion.deck, categories=(replace(first, name=title), *rest))
            game, content = "mansion", replace(mansion, deck=deck)
        pack = Pack.objects.create(
            slug=f"pack-{number}", game=game, title=title, owner=owner, is_public=True
        )
        freeze(pack, LoadedRelease.of(content), Release.Origin.PUBLISHED)


def add_draft(size, owner):
    """A private pack of copies of the starter's scenes and cases, edited since its release."""

    def copies(items, count):
        """The originals keep their slugs, which chapters and cases name."""
        numbered = enumerate(islice(cycle(items), max(0, count - len(items))))
        return (*items, *(replace(item, slug=f"{item.slug}-{number}") for number, item in numbered))

    museum = starter("museum")
    content = replace(
        museum, scenes=copies(museum.scenes, size.scenes), cases=copies(museum.cases, size.cases)
    )
    pack = Pack.objects.create(slug=size.name, game="museum", title="A pack", owner=owner)
    kind_of("museum").write_draft(pack, content)
    freeze(pack, LoadedRelease.of(content), Release.Origin.PUBLISHED)
    pack.casefile_set.update(seconds=333)
    return pack
