from urllib.parse import urlsplit

from django.conf import settings


def is_same_origin(origin: str, host: str) -> bool:
    """For a write that a cookie authorises: browsers attach cookies for any site that asks."""
    try:
        return bool(origin) and (urlsplit(origin).netloc == host or origin == settings.PUBLIC_URL)
    except ValueError:
        return False
