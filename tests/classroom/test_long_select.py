from django import forms
from django.utils import translation
from pytest_django.asserts import assertHTMLEqual

from classroom.widgets import LongSelect
from tabletop.supervision import Message


def test_it_draws_what_djangos_own_would():
    choices = [("a", "A & B"), ('The "best" <pack>', [('b"', "<i>Bee</i>"), ("c", "Sea")])]
    ours, djangos = (
        widget(choices=choices).render("game", "c", {"id": "id_game"})
        for widget in (LongSelect, forms.Select)
    )
    assertHTMLEqual(ours, djangos)


def test_a_group_follows_the_language_and_the_choice():
    select = LongSelect()
    title = Message("Owls", translations=(("de", "Eulen"),))
    select.choices = [("Birds", [("owls", title)])]
    assert '"owls">Owls<' in select.render("game", None)
    assert '"owls" selected>Owls<' in select.render("game", "owls")
    with translation.override("de"):
        assert '"owls">Eulen<' in select.render("game", None)
