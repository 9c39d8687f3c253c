import pytest

from tabletop.rendering.filters import initial


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("mia", "M"),
        ("e\u0301mile", "E\u0301"),
        ("🇫🇷🇩🇪 Léa", "🇫🇷"),
        ("👩🏽‍🚀 Ada", "👩🏽‍🚀"),
        ("किरण", "कि"),
        ("ßo", "S"),
        ("", ""),
    ],
)
def test_an_initial_is_one_whole_character(name, expected):
    assert initial(name) == expected
