import pytest

from gridviz.core.language import current_language
from tests.support.browser import LAPTOP, Chromium, Firefox
from tests.support.commands import run


@pytest.fixture(scope="session", params=[Chromium, Firefox], ids=["chromium", "firefox"])
def browser(request, tmp_path_factory):
    if not request.param.program():
        pytest.skip(f"needs {request.param.names[0]}")
    browser = request.param(tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """The page of a command, which is run once for all tests and browsers."""
    paths = {}

    def export(*args):
        if (key := (current_language(), *args)) not in paths:
            paths[key] = tmp_path_factory.mktemp("page") / "a.html"
            result = run(*args, "--export", paths[key])
            assert paths[key].exists(), result.stderr
        return paths[key]

    return export


@pytest.fixture
def opened(browser, exported):
    """Exports and opens a page, which must load nothing and give no error."""

    def open_page(*args, size=LAPTOP, fragment=""):
        browser.open(exported(*args), size, fragment)
        return browser

    yield open_page
    assert (browser.errors(), browser.requests()) == ([], [])
