"""Installed outside the checkout, Zouave is the whole site."""

import importlib
import inspect
import pkgutil
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib import metadata

import pytest

import games
import zouave_site
from tests.support.players import pushed, two_players
from tests.support.services import program
from tests.support.site import CHECKOUT, Site

pytestmark = pytest.mark.own_site


def run(*command, **options):
    return subprocess.check_output(command, text=True, **options)


def wheel(source):
    """Built from the source distribution, as a release is."""
    run(sys.executable, "-m", "build", "--no-isolation", source)
    return str(*source.glob("dist/*.whl"))


def git_url(source):
    git = [program("git"), "-C", source, "-c", "user.name=Ann", "-c", "user.email=ann@example.org"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All of it"]):
        run(*git, *step)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize(("package", "folder"), [(wheel, "data"), (git_url, "ready")])
def test_an_installed_copy_serves_the_whole_site(package, folder, request, tmp_path):
    data = request.getfixturevalue(folder)
    source, target = tmp_path / "source", tmp_path / "installed"
    unwanted = shutil.ignore_patterns(".git", ".venv", ".*cache", "__pycache__", "dist", "node_*")
    shutil.copytree(CHECKOUT, source, ignore=unwanted)
    install = ["install", "--no-deps", "--no-index", "--no-build-isolation", "--target", target]
    run(sys.executable, "-m", "pip", *install, package(source))
    shutil.rmtree(source)

    # -S ignores the editable install. The dependencies come from this environment all the same.
    command = [sys.executable, "-S", str(target / "bin" / "zouave"), "serve"]
    with Site(command, PYTHONPATH=f"{target}:{sysconfig.get_path('purelib')}", **data) as site:
        table, first, second = two_players(site.url)
        with second.watch(table) as socket:
            first.act(table, 0, do="lift")
            pushed(socket, 1)
        pages = "".join(first.look(page) for page in ("/", "/rules/", "/learn/", table))
        files = set(re.findall(r'"(/static/[^"]+)"', pages))
        assert {first.get(file).status_code for file in files} == {200}
        for language, words in (
            ("fr", "Vos parties"),
            ("de", "Deine Spiele"),
            ("es", "Tus partidas"),
        ):
            assert words in first.get("/", headers={"Accept-Language": language}).text


def test_an_upgrade_takes_new_dependencies_but_no_new_version_of_a_class_that_we_extend():
    for path in (CHECKOUT / "docs" / "hosting.md", CHECKOUT / "Makefile"):
        assert "--upgrade --upgrade-strategy eager" in path.read_text()

    extended = set()
    for package in (games, zouave_site):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if found.name.endswith(("__main__", "asgi", "settings")):
                continue  # importing these starts something
            for _, ours in inspect.getmembers(importlib.import_module(found.name), inspect.isclass):
                if ours.__module__ == found.name:
                    extended |= {base.__module__.split(".")[0] for base in ours.__mro__}
    providers = metadata.packages_distributions()
    libraries = {name.lower() for module in extended for name in providers.get(module, ())}

    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    held = re.findall(r"([\w-]+)~=\d+\.\d+\.\d+", " ".join(project["dependencies"]))
    assert "django" in libraries
    mend_only_their_newest = {"twisted", "autobahn", "django-allauth"}
    assert libraries - {"zouave"} - mend_only_their_newest <= set(held)
    assert mend_only_their_newest.isdisjoint(held)
