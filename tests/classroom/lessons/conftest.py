import pytest

from tests.support.lessons import plan
from tests.tabletop.conftest import later, outage  # noqa: F401


@pytest.fixture
def desk(live, teacher_client):
    """A quick lesson: a case, then a mansion match, at tables of two."""
    return plan(teacher_client)


@pytest.fixture
def class_desk(live, teacher_client, school_class, pupils):
    return plan(teacher_client, school_class)


@pytest.fixture
def pair(desk):
    """Two pupils in the middle of a case at table 1."""
    children = desk.admit(2)
    desk.begin(children)
    return children
