import json

from django.core.files.uploadedfile import SimpleUploadedFile

from classroom.names import Name
from classroom.services.pupils import add_pupils
from tests.support.classes import url


def preview(client, school_class, **sent):
    return client.post(url("preview_roster", school_class), sent)


def table(response):
    return json.loads(response.context["table"])


def ticked(response):
    return [tuple(row["name"]) for row in table(response)["rows"] if row["ticked"]]


def enrol(client, school_class, text):
    """As the page does it, if the teacher changes nothing."""
    response = preview(client, school_class, text=text)
    names = table(response)["enrolled"] + ticked(response)
    return client.post(url("enrol", school_class), {"names": json.dumps(names)})


def register(school_class):
    return [(pupil.full_name, pupil.user.first_name) for pupil in school_class.pupils.all()]


def test_a_preview_saves_nothing_and_shows_every_cell_as_text(teacher_client, school_class):
    file = SimpleUploadedFile("x.csv", b"Class 4C\nFirst,Last,<b>Set\n<b>Mia</b>,Parr,A\nTotal,1")
    response = preview(teacher_client, school_class, file=file)
    assert [(row["cells"], row["note"]) for row in table(response)["rows"]] == [
        (["Class 4C"], "Above the headings"),
        (["First", "Last", "<b>Set"], "Headings"),
        (["<b>Mia</b>", "Parr", "A"], "This may not be a name."),
        (["Total", "1"], "Not a name"),
    ]
    assert "<b>Mia" not in response.text and "<b>Set" not in response.text
    assert not school_class.pupils.exists()


def test_a_paste_may_be_as_large_as_a_file(teacher_client, school_class):
    row = f"Mia,Parr,{'x' * 1600}\n"
    response = preview(teacher_client, school_class, text="First,Last,Notes\n" + row * 2000)
    assert len(ticked(response)) == 2000
    assert "larger than 5 MB" in preview(teacher_client, school_class, text=row * 3500).text


def test_importing_again_adds_nobody_and_namesakes_stay_two(teacher_client, school_class):
    enrol(teacher_client, school_class, "Mia Parr\nMia Parr\nBo O'Neil")
    enrol(teacher_client, school_class, "o’neil, bo\nParr, Mia\nParr, Mia\nTan, Mia")
    assert register(school_class) == [
        ("Bo O'Neil", "Bo"),
        ("Mia Parr", "Mia"),
        ("Mia Parr", "Mia 2"),
        ("Mia Tan", "Mia 3"),
    ]


def test_a_ticked_namesake_is_added_once_however_often_it_is_sent(teacher_client, school_class):
    add_pupils(school_class, [Name("Mia", "Parr")] * 2)
    shown = table(preview(teacher_client, school_class, text="Mia Parr"))
    [row] = shown["rows"]
    assert (row["ticked"], row["note"]) == (False, "Here already")
    for _ in range(2):
        names = json.dumps([*shown["enrolled"], row["name"]])
        teacher_client.post(url("enrol", school_class), {"names": names})
    assert school_class.pupils.count() == 3


def test_an_ambiguous_list_asks_which_column_is_which(teacher_client, school_class):
    text = "Parr\tMia\nLund\tBo"
    asked = preview(teacher_client, school_class, text=text)
    assert "Which column is which?" in asked.text and not ticked(asked)
    answered = preview(teacher_client, school_class, text=text, columns="family,given")
    assert ticked(answered) == [("Mia", "Parr"), ("Bo", "Lund")]
    assert "Which column is which?" not in answered.text


def test_a_column_of_family_names_alone_adds_nobody(teacher_client, school_class):
    response = preview(teacher_client, school_class, text="Parr\tMia", columns="family,")
    assert "Choose a column of given names" in response.text and not ticked(response)


def test_the_teacher_can_overrule_the_order_that_a_heading_gives(teacher_client, school_class):
    text = "Nom Prénom\nBo Lund"
    assert ticked(preview(teacher_client, school_class, text=text)) == [("Lund", "Bo")]
    assert ticked(preview(teacher_client, school_class, text=text, order="")) == [("Bo", "Lund")]


def test_the_teacher_can_pick_another_spelling(teacher_client, school_class):
    def sent(**answers):
        file = SimpleUploadedFile("x.txt", "Ayşe Doğan".encode("cp1254"))
        return preview(teacher_client, school_class, file=file, **answers)

    assert "Ayşe, Doğan (Turkish)" in sent().text
    assert ticked(sent(encoding="cp1254")) == [("Ayşe", "Doğan")]


def test_a_name_that_the_teacher_has_split_is_known_next_time(teacher_client, school_class):
    def row():
        text = "Apellidos y nombre\nRuiz Ana María"
        return table(preview(teacher_client, school_class, text=text))["rows"][1]

    assert row()["isDoubtful"] and row()["splits"] == [["María", "Ruiz Ana"], ["Ana María", "Ruiz"]]
    add_pupils(school_class, [Name("Ana María", "Ruiz")])
    assert (row()["note"], row()["isDoubtful"]) == ("Here already", False)


def test_the_register_sorts_letters_as_their_plain_forms(school_class):
    names = ["Émile", "Łukasz", "Mia", "Øystein", "Zoë"]
    add_pupils(school_class, [Name(given) for given in reversed(names)])
    assert [pupil.given_name for pupil in school_class.sorted_pupils()] == names


def test_bad_input_is_explained(teacher_client, school_class):
    assert "Paste some names" in teacher_client.post(url("preview_roster", school_class)).text
    assert "damaged" in preview(teacher_client, school_class, text="Mia", columns="age").text
    for names, cause in [
        ("[1]", "damaged"),
        ('[["", "Parr"]]', "damaged"),
        (json.dumps([["Mia", ""]] * 2001), "up to 2,000 pupils"),
    ]:
        response = teacher_client.post(url("enrol", school_class), {"names": names}, follow=True)
        assert cause in response.text
    assert not school_class.pupils.exists()


def test_a_pupils_account_gives_nothing_away(pupils):
    user = pupils[0].user
    assert user.is_pupil and not user.has_usable_password()
    assert "Quillfeather" not in str(vars(user))


def test_editing_a_pupil(teacher_client, school_class, pupils):
    ada, bo, *_ = pupils
    fields = {"given_name": "Mia", "family_name": "Q", "extra_time": 50, "kept_apart": [bo.pk]}
    teacher_client.post(url("pupil", school_class, ada), fields)
    ada = school_class.pupils.get(pk=ada.pk)
    assert (ada.full_name, ada.user.table_name, ada.extra_time) == ("Mia Q", "Mia 3", 50)
    assert list(bo.kept_apart.all()) == [ada]
