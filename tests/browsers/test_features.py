"""No script, stylesheet or template needs anything that Safari 15.6 or Chrome 100 lacks.

The lists hold the later features that are easy to reach for. MDN's compatibility tables
say when each one arrived. Inside `@supports`, or after a fallback, a style may use anything.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TOO_NEW = {
    ".css": {
        ":has(), :modal or :popover-open": r":has\(|:modal|:popover-open|:user-(in)?valid|:dir\(",
        "nth-child(… of …)": r":nth-[\w-]+\([^)]* of ",
        "container queries": r"@container|container(-type|-name)?:|\dcq(w|h|i|b|min|max)\b",
        "a newer unit": r"\d([dsl]v(h|w|min|max)|r?lh)\b",
        "translate, rotate or scale as a property": r"(?<![\w-])(translate|rotate|scale):",
        "a newer function": r"\b(color-mix|light-dark|oklch|oklab|round|sin|cos)\(|\(from ",
        "a newer at-rule": r"@(scope|property|starting-style)",
        "a range in a media query": r"@media[^{]*[<>]",
        "a newer value": r"subgrid|overflow(-[xy])?: clip|contain: inline-size|[: ]safe ",
        "a missing prefix": r"(?<!-webkit-)(user-select|backdrop-filter|mask-image):",
        "nesting": r"(?:^|[{};])\s*[^@\s{};][^{};]*\{[^{}]*\{",
    },
    ".js": {
        "a newer AbortSignal": r"AbortSignal\.(timeout|any)",
        "a newer method": r"\.(toSorted|toSpliced|toReversed|with|groupBy|withResolvers|fromAsync"
        r"|union|intersection|difference|isSubsetOf|requestSubmit|checkVisibility|showPicker"
        r"|(show|hide|toggle)Popover|canParse|startViewTransition)\(",
        "iterator helpers": r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|forEach)\(",
        "missing from Safari, or on plain HTTP": r"requestIdleCallback|userActivation|randomUUID",
        "inert as a property": r"\.inert\b",
        "a newer selector": r":has\(|:modal",
        "translate, rotate or scale as a property": r"style\.(translate|rotate|scale)\b",
        "lookbehind": r"\(\?<[=!]",
        "a static block": r"\bstatic \{",
    },
    ".html": {
        "a newer attribute": r"<\w[^<>]*\s(popover|popovertarget|commandfor|closedby)\b",
        "import maps": r'type="importmap"',
    },
}
BLOCK = r"\{(?:[^{}]|\{[^{}]*\})*\}"
COMMENT = r"/\*.*?\*/|(?<!\S)// [^\n]*"
WITH_FALLBACK = r"(?<![\w-])(?:-webkit-)?([\w-]+):[^;{}]*; \1:[^;]*;"
EXEMPT = re.compile(rf"{COMMENT}|@supports[^{{]*{BLOCK}|{WITH_FALLBACK}", re.DOTALL)


def too_new(source, suffix):
    source = EXEMPT.sub("", source)
    return [name for name, pattern in TOO_NEW[suffix].items() if re.search(pattern, source)]


@pytest.mark.parametrize("suffix", TOO_NEW)
def test_nothing_is_too_new(suffix):
    paths = [*ROOT.glob(f"*/static/**/*{suffix}"), *ROOT.glob(f"templates/**/*{suffix}")]
    found = {str(path.relative_to(ROOT)): too_new(path.read_text(), suffix) for path in paths}
    assert paths
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    ("source", "suffix", "is_allowed"),
    [
        ("a:has(b) { color: red; }", ".css", False),
        ("@supports selector(:has(*)) { a:has(b) { color: red; } }", ".css", True),
        ("@supports (top: 0) { a { top: 0; } } b { height: 100dvh; }", ".css", False),
        ("a { color: red; b { color: blue; } }", ".css", False),
        ("@media (max-width: 9px) { a { transform: scale(2); } }", ".css", True),
        ("a { user-select: none; }", ".css", False),
        ("a { -webkit-user-select: none; user-select: none; }", ".css", True),
        ("fetch(url, { signal: AbortSignal.timeout(1) })", ".js", False),
        ('<nav id="menu" popover>', ".html", False),
    ],
)
def test_the_check_can_tell(source, suffix, is_allowed):
    assert (not too_new(source, suffix)) == is_allowed
