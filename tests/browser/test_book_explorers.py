"""The book's explorers and choices, by mouse, keyboard and touch."""

from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from lecture_utils import explore
from lecture_utils.explore.chapter08 import CALLS, deal
from tools.book.frames import find_recordings
from tools.browser.book import open_explorer
from tools.browser.explorers import try_explorer
from tools.browser.launch import block_network, new_page
from tools.lessons import all_lessons

RECORDINGS = {
    recording.code[-1].partition("lu.explore.")[2].partition("(")[0]: recording
    for lesson in all_lessons()
    for recording in find_recordings(lesson)
}


@pytest.fixture(scope="module")
def served(site):
    handler = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def phone(browser):
    options = {"viewport": {"width": 375, "height": 812}, "has_touch": True, "is_mobile": True}
    with closing(browser.new_page(**options)) as page:
        yield page


@pytest.fixture
def page(browser):
    with closing(new_page(browser, 1280, 900)) as page:
        yield page


def numbers(explorer):
    return [float(box.input_value()) for box in explorer.locator("[type=text]").all()]


def on_screen(explorer, name, x, y, panel=0):
    """Where matplotlib puts this point of a panel, on a canvas that is not stacked."""
    ax, box = getattr(explore, name)().axes[panel], explorer.locator("canvas").bounding_box()
    across, up = ax.transData.transform((x, y)) / ax.figure.bbox.size
    return box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"]


@pytest.mark.parametrize("name", RECORDINGS)
def test_every_explorer_works_from_disk_with_no_network(page, site, name):
    outside_requests = block_network(page)
    explorer = open_explorer(page, site.as_uri(), RECORDINGS[name])
    assert try_explorer(explorer) is None
    for slider in explorer.locator("[type=range]").all():
        slider.press("End")
    ends = [slider.get_attribute("max") for slider in explorer.locator("[type=range]").all()]
    page.wait_for_function(
        "([e, ends]) => ends.every(end => e.dataset.setting.split(',').includes(end))",
        arg=[explorer.element_handle(), ends],
    )
    assert explorer.locator(".lu-error").text_content() == "" and outside_requests == []


@pytest.mark.parametrize("name", RECORDINGS)
def test_every_explorer_is_legible_and_answers_a_finger_on_a_phone(phone, served, name):
    explorer = open_explorer(phone, served, RECORDINGS[name])
    box, start = explorer.locator("canvas").bounding_box(), explorer.get_attribute("data-setting")
    assert 0 <= box["x"] < box["x"] + box["width"] <= 375
    # Two panels, stacked. Their 12-point ticks are 13 px when a panel is 80 px an inch high.
    assert 13.3 * box["height"] / 2 / (80 * getattr(explore, name)().height) > 8
    control = explorer.locator("[type=range], .lu-guess button:visible").first
    at_left = control.get_attribute("type") and int(control.input_value()) > 0
    control.tap(position={"x": 3 if at_left else control.bounding_box()["width"] - 3, "y": 15})
    expect(explorer).not_to_have_attribute("data-setting", start)


def test_frames_load_only_when_wanted_and_take_under_40_mb(page, site):
    loaded = []
    page.on("request", lambda request: "/explorers/" in request.url and loaded.append(request.url))
    page.goto((site / "notebooks" / "07_l1_versus_l2.html").as_uri(), wait_until="networkidle")
    assert loaded == []
    open_explorer(page, site.as_uri(), RECORDINGS["l1_versus_l2"])
    assert len(loaded) == 1
    assert sum(file.stat().st_size for file in site.glob("_static/explorers/*/*")) < 40e6


def test_the_centre_follows_the_mouse_in_either_panel(page, site):
    explorer = open_explorer(page, site.as_uri(), RECORDINGS["l1_versus_l2"])
    for panel, target in enumerate([[-1, 1.5], [1, -1]]):
        page.mouse.move(*on_screen(explorer, "l1_versus_l2", 2, 0.5, panel))
        page.mouse.down()
        page.mouse.move(*on_screen(explorer, "l1_versus_l2", *target, panel), steps=8)
        page.mouse.up()
        assert numbers(explorer)[:2] == target


def test_a_finger_drags_the_point_up_and_not_sideways(browser, site):
    with closing(browser.new_page(viewport={"width": 1280, "height": 900}, has_touch=True)) as page:
        explorer = open_explorer(page, site.as_uri(), RECORDINGS["pull_a_point"])
        screen, scrolled = page.context.new_cdp_session(page), page.evaluate("scrollY")
        for kind, point in [
            ("Start", (0.5, 1.5)),
            ("Move", (0.6, 0)),
            ("Move", (0.7, -2)),
            ("End", None),
        ]:
            points = (
                [dict(zip("xy", on_screen(explorer, "pull_a_point", *point), strict=True))]
                if point
                else []
            )
            screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        expect(explorer.get_by_label("its y, as a number")).to_have_value("-2")
        assert numbers(explorer)[0] == 0.5 and page.evaluate("scrollY") == scrolled


def test_the_game_keeps_a_score_and_the_first_call_stands(page, site):
    explorer = open_explorer(page, site.as_uri(), RECORDINGS["call_the_fit"])
    for number, (is_right, score) in enumerate(
        [(False, "0 of 1, streak 0"), (True, "1 of 2, streak 1"), (True, "2 of 3, streak 2")]
    ):
        first, second = sorted(CALLS, key=lambda call: (call == deal(number).answer) != is_right)[
            ::2
        ]
        explorer.get_by_role("button", name=first).click()
        expect(explorer.locator(".lu-score")).to_have_text(f"Score {score}")
        explorer.get_by_role("button", name=second).click(force=True)
        expect(explorer.locator("[aria-pressed=true]")).to_have_text(first)
        expect(explorer.locator(".lu-score")).to_have_text(f"Score {score}")
        explorer.get_by_role("button", name="New case").click()


def test_a_multiple_choice_answers_a_click(page, site):
    page.goto((site / "notebooks" / "11_what_to_try_next.html").as_uri())
    choices = page.locator(".lu-choices")
    expect(choices.locator("span:visible")).to_have_count(0)
    for option, mark in (("a", "✗ Not right yet"), ("c", "✓ Right")):
        choices.locator("label", has_text=option).click()
        expect(choices.locator("span:visible")).to_contain_text(mark)


@pytest.mark.parametrize("path", all_lessons(), ids=lambda path: path.stem)
def test_on_a_phone_whatever_is_too_wide_scrolls_and_shows_it(phone, site, path):
    phone.goto((site / "notebooks" / f"{path.stem}.html").as_uri())
    phone.evaluate("async () => { await window.MathJax?.startup.promise }")
    unmarked = phone.evaluate(
        """() => [...document.querySelectorAll("article :is(mjx-container, table, pre)")]
            .filter(part => {
                const range = document.createRange();
                range.selectNodeContents(part.querySelector("mjx-math") ?? part);
                if (range.getBoundingClientRect().right <= innerWidth) return false;
                for (let box = part; box.tagName !== "ARTICLE"; box = box.parentElement) {
                    const {overflowX, backgroundImage} = getComputedStyle(box);
                    if (overflowX === "auto") return !backgroundImage.includes("gradient");
                }
                return true;
            }).map(part => part.tagName + " " + part.textContent.slice(0, 40))"""
    )
    assert unmarked == []
    if path.stem.startswith("11"):
        table = phone.locator(".highlight:not(.notranslate)", has_text="patient B").last
        assert table.evaluate("box => box.scrollWidth <= box.clientWidth")
