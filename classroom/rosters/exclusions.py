"""Telling pupils from the titles, totals and adults that share a list with them."""

import re
from collections.abc import Iterable

from classroom.rosters.headings import FILLER, PUPIL, vocabulary, words_in

# Titles, totals and gradebooks' marker rows begin with these.
MARKERS = vocabulary("""
    average class exported generated group number points printed register report roster school
    source subtotal teacher total totals year
    clase curso fecha grupo promedio puntos classe liste moyenne
    anzahl durchschnitt gesamt klasse klassenliste mittelwert punkte summe
""")
# So do these, but people are called them too.
MARKERS_OR_NAMES = vocabulary(
    "count date datum grade list lista mean media note notes page room sum"
)
ANY_MARKER = MARKERS | MARKERS_OR_NAMES
STAFF = re.compile(
    r"teach|instructor|admin|staff|aide|assistant|^ta$|guardian|parent|relative|proctor|observer"
    r"|designer|organi[sz]|owner|manager|tutor|coach|facult|facilitator|principal|mentor|educator"
    r"|profes|docent|maestr|enseignant|lehr|trainer|eltern"
)
STAFF_TITLES = vocabulary("""
    teachers staff coaches instructors adults parents guardians
    profesores docentes enseignants professeurs lehrkrafte eltern
""")
# Whoever attends a meeting is called one of these, so they do not set pupils apart.
PUPIL_ROLES = PUPIL - vocabulary("participant participants participante attendee")
ADULTS_TITLE = re.compile(r"(?:Mrs?|Ms|Miss|Mx|Dr|Prof|Herr|Frau|Mme|Mlle|Sra?|Srta|Coach)\.? ")
GONE = vocabulary("""
    tobedeleted deleted inactive withdrawn dropped suspended transferred false baja inactif inaktiv
""")
TEST_STUDENTS = {
    frozenset(words.split())
    for words in ("test student", "estudiante de prueba", "etudiant test", "testteilnehmer")
}


def is_marker(text: str) -> bool:
    """Whether it is plainly a title, a total or a date."""
    words = words_in(text)
    if not words or text.startswith(("#", "sep=", "```")) or re.search(r":|\b\d{4}\b|\d/\d", text):
        return True
    if words[0] in ANY_MARKER and any(character.isdigit() for character in text):
        return True
    # "Class, Ada" is a pupil.
    return (words[0] in MARKERS and "," not in text) or (len(words) > 1 and is_all_markers(text))


def is_all_markers(text: str) -> bool:
    words = [word for word in words_in(text) if word not in FILLER and not word.isdigit()]
    return bool(words) and ANY_MARKER.issuperset(words)


def mentions_a_marker(text: str) -> bool:
    return not MARKERS.isdisjoint(words_in(text))


def is_test_student(text: str) -> bool:
    return frozenset(words_in(text)) in TEST_STUDENTS


def is_staff_role(text: str) -> bool:
    return bool(STAFF.search("".join(words_in(text))))


def is_staff_title(text: str) -> bool:
    """Whether it names a sheet of adults, or stands above their rows."""
    return "".join(words_in(text.removesuffix(".csv"))) in STAFF_TITLES


def is_pupil_role(text: str) -> bool:
    return not PUPIL_ROLES.isdisjoint(words_in(text)) and not is_staff_role(text)


def are_roles(cells: Iterable[str]) -> bool:
    """Whether a column with no telling heading sets pupils apart from staff."""
    values = {cell for cell in cells if not re.search(r"[\d@]", cell)}
    names_pupils = any(value.casefold() in PUPIL_ROLES for value in values)
    return names_pupils and any(is_staff_role(value) for value in values if " " not in value)


def has_left(status: str) -> bool:
    return "".join(words_in(status)) in GONE
