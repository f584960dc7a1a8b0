from unittest.mock import patch

import pytest

from labkit.exercises.catalog import CATALOG


@pytest.fixture(autouse=True)
def forget_registered_exercises():
    with patch.dict(CATALOG.lessons):
        yield
