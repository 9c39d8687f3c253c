"""What a column holds, going by its heading in any of several languages."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from classroom.names import without_accents


class Heading(Enum):
    GIVEN = auto()
    FAMILY = auto()
    SECOND_FAMILY = auto()  # Spanish lists often have two.
    PREFIX = auto()  # Dutch lists keep "van der" apart.
    NAME = auto()  # The whole name, or whichever half has no column of its own.
    FAMILY_THEN_GIVEN = auto()
    GIVEN_THEN_FAMILY = auto()
    PUPIL = auto()
    ROLE = auto()
    STATUS = auto()
    IDENTITY = auto()
    LOG = auto()  # The list has a line for each arrival, not for each pupil.
    OTHER = auto()  # Known, and not the pupil's name.


def words_in(text: str) -> list[str]:
    """Lower-case words without accents: "givenName" and "Given name" come out alike."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return re.findall(r"[^\W_]+", without_accents(spaced))


def vocabulary(text: str) -> frozenset[str]:
    return frozenset("".join(words_in(word)) for word in text.split())


PUPIL = vocabulary("""
    student students pupil pupils learner learners child children participant participants attendee
    alumno alumna alumnos alumnas alumnado estudiante estudiantes participante
    eleve eleves etudiant etudiante etudiants apprenant enfant
    schuler schulerin schulerinnen schulers schueler schuelerin kind kindes teilnehmer
    leerling studente alunno aluno elev uczen ученик الطالب الطالبة التلميذ 学生 生徒 학생
""")
FILLER = PUPIL | vocabulary("""
    a and complet completo d de del des display do du e et full in innen l la legal of official
    preferred required s the und usage usuel vollstandiger y
    en i och og va
""")
EXACTLY = {
    Heading.GIVEN: vocabulary("""
        first firstname firstnames fname given givenname givennames forename forenames
        christianname nombrepila primernombre prenom prenoms premierprenom prenom1 vorname vornamen
        rufname voornaam voornamen roepnaam fornamn fornavn etunimi imie imiona jmeno keresztnev
        имя όνομα الاسمالأول 名 名字
    """),
    Heading.FAMILY: vocabulary("""
        last lastname lname family familyname surname surnames longname langname
        apellido apellidos primerapellido apellido1 1erapellido apellidopaterno
        nomfamille nomnaissance nachname familienname zuname achternaam cognome sobrenome apelido
        efternamn etternavn efternavn sukunimi nazwisko prijmeni vezeteknev soyad soyadi
        фамилия επώνυμο اسمالعائلة اللقب 姓 姓氏 苗字 성
    """),
    Heading.SECOND_FAMILY: vocabulary("segundoapellido apellido2 2oapellido apellidomaterno"),
    Heading.PREFIX: vocabulary("tussenvoegsel tussenvoegsels tussenv voorvoegsel voorvoegsels"),
    Heading.NAME: vocabulary("""
        name names fullname sortablename nombre nombres nom noms namen naam nome namn navn nimi
        اسم الاسم الاسمالكامل 名前 이름
    """),
    Heading.FAMILY_THEN_GIVEN: vocabulary("nev hoten фио 氏名 姓名 学生姓名 生徒氏名 성명"),
    Heading.ROLE: vocabulary(
        "role roles rol rolle rollen type usertype tipo typ perfil profil fonction"
    ),
    Heading.STATUS: vocabulary("status enableduser enabled active enrollmentstatus estado statut"),
    Heading.LOG: vocabulary("date fecha datum"),
}
CONTAINING = {
    Heading.IDENTITY: vocabulary(
        "id email mail courriel correo username login upn number matricule"
    ),
    Heading.LOG: vocabulary("""
        action timestamp join joined leave accion union entrada horodatage arrivee
        benutzeraktion aktion zeitstempel beitrittszeit beitritt
    """),
    Heading.OTHER: vocabulary("""
        class group section course form house gender sex middle note notes comment comments address
        parent parents guardian father mother teacher tutor contact
        clase grupo curso sexo padre madre classe groupe sexe deuxieme responsable
        klasse gruppe gruppen geschlecht eltern пол الجنس 性别 性別 성별
    """),
}


@lru_cache(maxsize=1024)
def heading_of(cell: str) -> Heading | None:
    if "@" in cell:
        return None
    words = words_in(cell[:80])
    if heading := _exactly(words):
        return heading
    for cut in range(1, len(words)):
        match _exactly(words[:cut]), _exactly(words[cut:]):
            case (Heading.FAMILY, Heading.GIVEN | Heading.NAME) | (Heading.NAME, Heading.GIVEN):
                return Heading.FAMILY_THEN_GIVEN
            case (Heading.GIVEN, Heading.FAMILY | Heading.NAME) | (Heading.NAME, Heading.FAMILY):
                return Heading.GIVEN_THEN_FAMILY
    if (bare := re.sub(r"[(\uff08].*[)\uff09]", "", cell)) != cell:
        return heading_of(bare)
    return next((heading for heading, known in CONTAINING.items() if known & set(words)), None)


def _exactly(words: Sequence[str]) -> Heading | None:
    key = "".join(word for word in words if word not in FILLER)
    if not key:
        return Heading.PUPIL if PUPIL.intersection(words) else None
    key = key.removeprefix("student")
    return next((heading for heading, keys in EXACTLY.items() if key in keys), None)
