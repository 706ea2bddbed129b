"""An upgrade brings the dependencies' security fixes."""

import tomllib

import pytest
from packaging.requirements import Requirement

from tests.support.site import CHECKOUT


@pytest.mark.parametrize(
    ("name", "later"),
    [("twisted", "99.4.0"), ("autobahn", "99.1.1"), ("django-allauth", "65.99.0")],
)
def test_a_library_that_mends_only_its_newest_release_is_not_held_back(name, later):
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    ranges = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}

    assert later in ranges[name]
