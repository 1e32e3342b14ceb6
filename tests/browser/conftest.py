import shutil

import pytest
from playwright.sync_api import expect

from tools.book.site import build_site
from tools.browser.launch import chromium
from tools.lessons import NOTEBOOKS, ROOT, all_lessons

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """A copy of the notebooks and the docs, which tests may save into."""
    folder = tmp_path_factory.mktemp("course")
    shutil.copytree(NOTEBOOKS, folder / "notebooks")
    shutil.copytree(ROOT / "docs", folder / "docs")
    return folder


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("book")
    assert build_site(ROOT, site) == 0
    return site


@pytest.fixture(params=all_lessons(), ids=lambda path: path.stem)
def lesson(request, course):
    copy = course / "notebooks" / request.param.name
    shutil.copy(request.param, copy)
    return copy
