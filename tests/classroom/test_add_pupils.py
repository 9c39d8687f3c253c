import json

from django.core.files.uploadedfile import SimpleUploadedFile

from classroom.names import Name
from classroom.services.pupils import add_pupils
from tests.support.classes import url


def enrol(client, school_class, text, **ticks):
    preview = client.post(url("preview_roster", school_class), {"text": text})
    return client.post(url("enrol", school_class), {"names": preview.context["names"], **ticks})


def register(school_class):
    return [(pupil.full_name, pupil.user.first_name) for pupil in school_class.pupils.all()]


def test_a_preview_saves_nothing_and_carries_only_names(teacher_client, school_class):
    file = SimpleUploadedFile("x.csv", b"First,Last,Allergy\n<b>Mia</b>,Parr,Peanuts")
    response = teacher_client.post(url("preview_roster", school_class), {"file": file})
    assert json.loads(response.context["names"]) == [["<b>Mia</b>", "Parr"]]
    assert "<b>Mia" not in response.text
    assert not school_class.pupils.exists()


def test_importing_again_adds_nobody_and_namesakes_stay_two(teacher_client, school_class):
    enrol(teacher_client, school_class, "Mia Parr\nMia Parr\nBo O'Neil")
    enrol(teacher_client, school_class, "o’neil, bo\nParr, Mia\nParr, Mia\nTan, Mia")
    assert register(school_class) == [
        ("Bo O'Neil", "Bo"),
        ("Mia Parr", "Mia"),
        ("Mia Parr", "Mia 2"),
        ("Mia Tan", "Mia 3"),
    ]


def test_the_teacher_can_leave_a_line_out_or_add_a_namesake(teacher_client, school_class):
    add_pupils(school_class, [Name("Mia", "Parr")])
    enrol(teacher_client, school_class, "Mia Parr\nMr Reed", namesake=["0"], leave_out=["1"])
    assert register(school_class) == [("Mia Parr", "Mia"), ("Mia Parr", "Mia 2")]


def test_an_ambiguous_list_asks_which_column_is_which(teacher_client, school_class):
    address, sent = url("preview_roster", school_class), {"text": "Parr\tMia\nLund\tBo"}
    assert "Which column is which?" in teacher_client.post(address, sent).text
    answered = teacher_client.post(address, {**sent, "given": 1, "family": 0})
    assert json.loads(answered.context["names"]) == [["Mia", "Parr"], ["Bo", "Lund"]]


def test_a_name_that_the_teacher_has_split_is_known_next_time(teacher_client, school_class):
    def preview():
        sent = {"text": "Apellidos y nombre\nRuiz Ana María"}
        return teacher_client.post(url("preview_roster", school_class), sent).context

    [line] = preview()["lines"]
    assert line.is_unsure and line.splits == [("María", "Ruiz Ana"), ("Ana María", "Ruiz")]
    add_pupils(school_class, line.splits[1:])
    assert (preview()["known"], preview()["unsure"]) == (1, 0)


def test_the_register_sorts_letters_as_their_plain_forms(school_class):
    names = ["Émile", "Łukasz", "Mia", "Øystein", "Zoë"]
    add_pupils(school_class, [Name(given) for given in reversed(names)])
    assert [pupil.given_name for pupil in school_class.register()] == names


def test_bad_input_is_explained(teacher_client, school_class):
    assert "Paste some names" in teacher_client.post(url("preview_roster", school_class)).text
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
