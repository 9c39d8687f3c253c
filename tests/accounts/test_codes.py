import pytest

from accounts.codes import as_typed


@pytest.mark.parametrize(
    "typed",
    [
        "chkm-px34",
        " CHKM PX34\t",
        "CHKM\u2013PX34",
        "\uff23\uff28\uff2b\uff2d\u30fc\uff30\uff38\uff13\uff14",  # Full width.
        "\u0441\u043d\u043a\u043c \u0440\u0445\u04374",  # Cyrillic.
        "\u200fCHKM\u00a0PX\u0663\u0664",  # Pasted from Arabic text.
    ],
)
def test_a_code_reads_the_same_from_any_keyboard(typed):
    assert as_typed(typed) == "CHKMPX34"


def test_other_letters_are_not_dropped():
    assert as_typed("CH\u0416KM") == "CH\u0416KM"
