from django import template
from wcwidth import iter_graphemes

register = template.Library()


@register.filter
def initial(name: str) -> str:
    """A name's first character as a reader sees it, which may be several code points."""
    return next(iter_graphemes(name.upper()), "")
