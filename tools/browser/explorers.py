"""Operate an explorer as a reader does, in JupyterLab, on a slide or in the book."""

from contextlib import suppress

from playwright.sync_api import Locator
from playwright.sync_api import TimeoutError as BrowserTimeoutError

ANSWER_SECONDS = 30

PIXELS = "explorer => explorer.querySelector('.lu-picture').toDataURL()"
_ANSWERED = """([explorer, before]) =>
    explorer.querySelector(".lu-error").textContent || explorer.dataset.setting !== before"""


def wait_until_painted(explorer: Locator) -> None:
    explorer.page.wait_for_function("e => 'setting' in e.dataset", arg=explorer.element_handle())


def move_control(explorer: Locator) -> None:
    """Move the first slider one step or, if there is none, press the first button."""
    if (slider := explorer.locator("[type=range]").first).count():
        at_end = slider.input_value() == slider.get_attribute("max")
        slider.press("ArrowLeft" if at_end else "ArrowRight")
    else:
        explorer.locator("button:not([aria-pressed=true]):visible").first.click()


def try_explorer(explorer: Locator) -> str | None:
    """Move a control and wait for another picture. Return what went wrong, if anything."""
    wait_until_painted(explorer)
    setting, before = explorer.get_attribute("data-setting"), explorer.evaluate(PIXELS)
    move_control(explorer)
    with suppress(BrowserTimeoutError):
        arguments = [explorer.element_handle(), setting]
        explorer.page.wait_for_function(_ANSWERED, arg=arguments, timeout=ANSWER_SECONDS * 1000)
    if error := explorer.locator(".lu-error").text_content():
        return f"the explorer shows an error: {error}"
    if explorer.evaluate(PIXELS) == before:
        return "the explorer's picture did not change when its first control moved"
    return None
