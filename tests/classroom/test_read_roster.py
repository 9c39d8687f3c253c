import io
import zipfile

import openpyxl
import pytest
from django.core.management import CommandError, call_command

from classroom.rosters import reading, sheets

PUPILS = [("Noël", "Åberg"), ("Inés", "D'Souza-Peña")]
EXPORTS = {
    "gradebook": "Student,ID,Section,Quiz (3)\r\n,,,Manual Posting\r\n   Points Possible,,,5\r\n"
    '"Åberg, Noël",1,4C,4\r\n"D\'Souza-Peña, Inés",2,4C,5\r\n"Student, Test",9,4C,',
    "marker rows": "Last Name,First Name,Email,Quiz\nDate,,,2 May 2026\nPoints,,,10\n"
    "Class average,,,7\nÅberg,Noël,a@x.example,6\nD'Souza-Peña,Inés,b@x.example,8",
    "roles": "sourcedId,status,role,givenName,familyName\n1,,teacher,Pat,Reed\n"
    "2,,student,Noël,Åberg\n3,tobedeleted,student,Gone,Away\n4,,student,Inés,D'Souza-Peña",
    "attendance": "1. Summary\nMeeting title\tMaths\n\n2. Participants\n"
    "Name\tFirst Join\tEmail\tRole\nPat Reed\t9:00\tp@x.example\tOrganizer\n"
    "Noël Åberg (Guest)\t9:01\t\tAttendee\nInés D'Souza-Peña\t9:02\tb@x.example\tPresenter\n\n"
    "3. In-Meeting Activities\nName\tJoin Time\tEmail\tRole\nNoël Åberg (Guest)\t9:01\t\tAttendee",
    "german": "sep=;\nKlasse 4c;;\nName;Vorname;Name der Eltern\nÅberg;Noël;Åberg\n"
    "D'Souza-Peña;Inés;Peña\nName;Vorname;Name der Eltern\nGesamt;2;",
    "french": "Nom de famille;Prénom;Né(e) le\nÅberg;Noël;01/02/2016\nD'Souza-Peña;Inés;03/04/2016",
    "spanish": "Nº|Nombre|Apellido(s)\n1|Noël|Åberg\n2|Inés|D'Souza-Peña",
    "spanish, one column": "Apellidos y nombre\nÅberg Noël\nD'Souza-Peña Inés",
    "title above headings": "Students\n\nSurname,Name,Set\nÅberg,Noël,A\nD'Souza-Peña,Inés,B",
    "several courses": "Name,Email,Course\nNoël Åberg,a@x.example,Art\n"
    "Inés D'Souza-Peña,b@x.example,Art\nNoël Åberg,A@x.example,Maths",
    "daily register": "Name,Date\nNoël Åberg,1/2\nInés D'Souza-Peña,1/2\nNoël Åberg,2/2",
    "footer": "First,Last\nNoël,Åberg\nInés,D'Souza-Peña\nNumber of pupils,2",
    "details above": "Class,Owls\nName,Notes\nNoël Åberg,\nInés D'Souza-Peña,New",
    "a space forgotten": "Åberg, Noël\nD'Souza-Peña,Inés",
    "family, given": "Åberg, Noël\nD'Souza-Peña, Inés\n",
    "family, given under a heading": "Name\nÅberg, Noël\nD'Souza-Peña, Inés",
    "typed headings": "First name, Last name\nNoël, Åberg\nInés, D'Souza-Peña",
    "numbered": "Class 4C:\n1. Noël Åberg\n\n2)\xa0Inés  D'Souza-Peña ",
    "addresses": "1\tNoël Åberg\ta@x.example\n2\tInés D'Souza-Peña\tb@x.example",
}


def read(data, choice=None, encoding="windows-1252"):
    data = data.encode() if isinstance(data, str) else data
    return reading.read(reading.likeliest(sheets.sheets_in(data, encoding)), choice).names


def workbook(**rows_by_sheet):
    book, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, rows in rows_by_sheet.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def archive(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("kind", EXPORTS)
def test_every_kind_of_export_keeps_its_accents(kind, encoding):
    assert read(EXPORTS[kind].encode(encoding)) == PUPILS


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("windows-1252", ("Søren", "Lefèvre")),
        ("windows-1250", ("Łukasz", "Wiśniewski")),
        ("windows-1250", ("Jiří", "Šťastný")),
        ("windows-1254", ("Ayşe", "Doğan")),
        ("windows-1251", ("Юлия", "Жукова")),
    ],
)
def test_text_that_is_not_unicode_is_never_guessed_at(encoding, name):
    data = " ".join(name).encode(encoding)
    with pytest.raises(sheets.UnknownAlphabet) as asked:
        sheets.sheets_in(data)
    [right] = [way for way in asked.value.spellings if set(way.sample.split(", ")) == set(name)]
    assert read(data, encoding=right.encoding) == [name]


def test_the_command_saves_no_name_in_an_unknown_alphabet(school_class, tmp_path, capsys):
    (file := tmp_path / "list.txt").write_text("Paweł Król", "windows-1250")
    call_command("import_roster", file, "--dry-run")
    assert "windows-1250: Paweł" in capsys.readouterr().err
    with pytest.raises(CommandError, match="not Unicode"):
        call_command("import_roster", file, f"--class={school_class.pk}")
    call_command("import_roster", file, f"--class={school_class.pk}", "--encoding=windows-1250")
    assert school_class.pupils.get().full_name == "Paweł Król"


def test_a_workbook_is_read_from_the_sheet_with_names():
    names = [["Spring term"], [], [None, "No.", "Forename", "SURNAME"]]
    names += [[None, number, *name] for number, name in enumerate(PUPILS)]
    assert read(workbook(Notes=[["Read me"]], Register=names)) == PUPILS


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Mia, Bo, 李", [("Mia", ""), ("Bo", ""), ("李", "")]),
        ("Mia Parr\nMia Parr", [("Mia", "Parr")] * 2),
        ("Name,ID\nMia Parr,1\nMia Parr,2", [("Mia", "Parr")] * 2),
        ("Ana García López", [("Ana", "García López")]),
        ("Jan Piet van Dijk", [("Jan Piet", "van Dijk")]),
        ("Élève\nLE GALL Marie Anne", [("Marie Anne", "LE GALL")]),
        ("Nombre;Primer apellido;Segundo apellido\nAna;García;López", [("Ana", "García López")]),
        (
            "Child, Julia\nDate, Ken\nLast, Jo",
            [("Julia", "Child"), ("Ken", "Date"), ("Jo", "Last")],
        ),
        ("First,Last\nRobin,Given\n=1+1,Parr", [("Robin", "Given"), ("=1+1", "Parr")]),
    ],
)
def test_awkward_names(text, names):
    assert read(text) == names


def test_columns_without_headings_are_asked_about():
    text = "Όνομα;Επώνυμο\nNoël;Åberg\nInés;D'Souza-Peña"
    with pytest.raises(reading.Ambiguous, match="which column"):
        read(text)
    assert read(text, reading.Choice(0, 1, skip_first_row=True)) == PUPILS


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b" \n", "nothing in that list"),
        (lambda: b"First name,Last name\n", "no pupils"),
        (lambda: b"a" * (sheets.MAX_BYTES + 1), "5 MB"),
        (lambda: b"Mia Parr\n" * 2001, "2,000 rows"),
        (lambda: b"%PDF-1.7 Mia Parr", "not a CSV"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a CSV"),
        (lambda: archive("letter.xml", "<a/>"), "not a CSV"),
        (lambda: archive("xl/huge.xml", bytes(sheets.MAX_UNPACKED_BYTES + 1)), "holds too much"),
        (lambda: b'First,Last\n"Mia,Parr\nBo,Lund', "line 2 is never closed"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(sheets.Unreadable, match=cause):
        read(make())


def test_two_thousand_pupils_fit():
    assert len(read("First,Last\n" + "Mia,Parr\n" * 2000)) == 2000


def test_a_dry_run_prints_only_names_and_needs_no_database(tmp_path, capsys):
    (file := tmp_path / "list.csv").write_text(EXPORTS["gradebook"], "utf-16")
    call_command("import_roster", file, "--dry-run")
    assert capsys.readouterr() == ("Noël\tÅberg\nInés\tD'Souza-Peña\n", "")


def test_the_command_says_what_it_could_not_tell(tmp_path, capsys):
    (file := tmp_path / "list.csv").write_text("Parr,Mia\nLund,Bo")
    with pytest.raises(CommandError, match=r"(?s)Parr \| Mia.*--given"):
        call_command("import_roster", file, "--dry-run")
    call_command("import_roster", file, "--dry-run", "--given=2", "--family=1")
    assert capsys.readouterr().out == "Mia\tParr\nBo\tLund\n"


def test_the_command_adds_to_a_class_once(school_class, tmp_path, capsys):
    (file := tmp_path / "list.txt").write_text("Mia Parr")
    for _ in range(2):
        call_command("import_roster", file, f"--class={school_class.pk}")
    assert capsys.readouterr().out == "Mia\tParr\n"
    assert school_class.pupils.count() == 1
