from contextlib import contextmanager

from django.conf import settings
from django.test.utils import setup_databases, teardown_databases

from packs.starters import load_starter_packs


@contextmanager
def empty_site():
    """This process as a new site with no rate limits, on a database that is dropped afterwards."""
    settings.RATE_LIMITS = False
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "testserver"]
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    try:
        load_starter_packs()
        yield
    finally:
        teardown_databases(databases, verbosity=0)
