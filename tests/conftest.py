import gc

import pytest

from labkit.exercises.current import current_course, using_course


@pytest.fixture(scope="session", autouse=True)
def sweep_only_new_garbage():
    """Or each sweep would go through every test and library that pytest has loaded."""
    gc.freeze()


@pytest.fixture(autouse=True)
def forget_registered_exercises_and_the_course():
    with using_course(current_course()):
        yield
