"""Jinja2 for live screens, since it renders a small fragment several times faster than Django.

A template is named as `FILE#MACRO`. A macro is passed only the arguments that it declares.
"""

import json
import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

import jinja2
from django.conf import settings
from django.template import engines
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.text import capfirst
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.runtime import Context
from jinja2.utils import missing
from markupsafe import Markup

from accounts.portraits import portrait_url
from packs.lists import separator, with_stop
from packs.templatetags.pictures import narrator_url, picture_url
from tabletop.core.registry import kind_of
from tabletop.rendering.filters import minutes, seat_hue
from tabletop.rendering.placeholders import initial_of
from tabletop.results.days import day_of

GLOBALS: dict[str, Any] = {"narrator_url": narrator_url}  # `register_game` adds each game's.


class CollapseWhitespace(Extension):
    """Done as a template is compiled, so that indentation costs nothing to render or send."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for is_text, run in groupby(stream, lambda token: token.type == "data"):
            tokens = list(run)
            if is_text:  # There are several where a comment came between them.
                text = "".join(token.value for token in tokens)
                yield tokens[0]._replace(value=re.sub(r"\s+", " ", text))
            else:
                yield from tokens


class PlainCalls(Context):
    """Nothing here asks for a template's context, so Jinja need not inspect each callable."""

    def call(self, function: Any, /, *args: Any, _loop_vars: Any = None, **kwargs: Any) -> Any:
        return function(*args, **kwargs)


@lru_cache(maxsize=2048, typed=True)
def move(move_type: str, /, **fields: object) -> Markup:
    """`<button {{ move("clue", colour="red") }}>`. The page adds the table's address and an id."""
    return Markup('hx-post="moves" hx-vals="{}"').format(json.dumps({"type": move_type, **fields}))


@lru_cache(maxsize=2048)
def cached(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """`{{ cached(badge, seat) }}` calls a macro once, for all the regions that share it."""
    return macro(*arguments)


def in_language(language: str) -> AbstractContextManager[None]:
    """Switching costs as much as a small macro, so it is not done for nothing."""
    is_active = translation.get_language() == language
    return nullcontext() if is_active else translation.override(language)


def environment() -> jinja2.Environment:
    return _environment(translation.get_language())


@cache
def _environment(language: str) -> jinja2.Environment:
    """Each language has its own, which remembers its translations."""
    (compiled := settings.CACHE_DIR / "templates").mkdir(parents=True, exist_ok=True)
    env = jinja2.Environment(
        loader=jinja2.FileSystemLoader(engines["django"].dirs),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        extensions=["jinja2.ext.i18n", CollapseWhitespace],
        bytecode_cache=jinja2.FileSystemBytecodeCache(str(compiled)),
    )
    env.context_class = PlainCalls
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.policies["ext.i18n.trimmed"] = True
    env.globals.update(GLOBALS, cached=cached, kind_of=kind_of, move=move, static=cache(static))
    gettext = _remembering(translation.gettext)
    env.globals.update(url=_url, gettext=gettext, _=lru_cache(1024, typed=True)(gettext))
    env.globals.update(
        ngettext=_remembering(translation.ngettext), pgettext=_remembering(translation.pgettext)
    )
    with in_language(language):
        comma = separator()
    env.filters.update(
        capfirst=capfirst,
        commas=lambda items: comma.join(map(str, items)),
        daily_day=day_of,
        initial=initial_of,
        minutes=minutes,
        picture_url=lru_cache(4096)(picture_url),
        portrait_url=cache(portrait_url),
        seat_hue=seat_hue,
        with_stop=with_stop,
    )
    return env


def render_macro(name: str, context: Mapping[str, Any], language: str = "") -> Markup:
    macro = macro_named(name, language or translation.get_language())
    html: Markup = macro(*[context.get(argument, missing) for argument in macro.arguments])
    return html


@cache
def macro_named(name: str, language: str) -> Any:
    file, _, macro = name.partition("#")
    return getattr(_environment(language).get_template(file).module, macro)


def _remembering(translate: Callable[..., str]) -> Callable[..., Markup]:
    """One of Django's gettext functions, as Jinja calls it. Each message is looked up once."""
    look_up = lru_cache(4096)(lambda *message: Markup(translate(*message)))
    return lambda *message, **variables: look_up(*message) % variables


@lru_cache(maxsize=1024)
def _url(view_name: str, *args: object) -> str:
    return reverse(view_name, args=args)
