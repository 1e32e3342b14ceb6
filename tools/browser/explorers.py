"""Operate an explorer as a reader does, in JupyterLab or on a slide."""

from contextlib import suppress

from playwright.sync_api import Locator
from playwright.sync_api import TimeoutError as BrowserTimeoutError

ANSWER_SECONDS = 30

# Each redraw gets a new blob address, so pixels must be compared, not addresses.
_PIXELS = """picture => {
    const canvas = Object.assign(document.createElement("canvas"), {width: 600, height: 300});
    canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL();
}"""
_ANSWERED = f"""([explorer, before]) => {{
    const picture = explorer.querySelector(".lu-picture");
    return explorer.querySelector(".lu-error")?.textContent.trim()
        || (picture.complete && ({_PIXELS})(picture) !== before);
}}"""


def move_control(explorer: Locator) -> None:
    """Move the first slider one step or, if there is none, change the first other control."""
    controls = explorer.locator(".lu-control")
    if (handle := controls.locator(".noUi-handle").first).count():
        value, maximum = (handle.get_attribute(f"aria-value{end}") for end in ("now", "max"))
        handle.press("ArrowLeft" if value == maximum else "ArrowRight")
    elif (menu := controls.locator("select").first).count():
        menu.select_option(index=menu.evaluate("menu => (menu.selectedIndex + 1) % menu.length"))
    else:
        choices = "input[type=checkbox], input[type=radio]:not(:checked), button:not(.mod-active)"
        controls.locator(choices).or_(explorer.locator("button.lu-control")).first.click()


def try_explorer(explorer: Locator) -> str | None:
    """Move a control and wait for another picture. Return what went wrong, if anything."""
    picture = explorer.locator(".lu-picture")
    explorer.page.wait_for_function("p => p.naturalWidth > 0", arg=picture.element_handle())
    before = picture.evaluate(_PIXELS)
    move_control(explorer)
    with suppress(BrowserTimeoutError):
        explorer.page.wait_for_function(
            _ANSWERED,
            arg=[explorer.element_handle(), before],
            polling=100,
            timeout=ANSWER_SECONDS * 1000,
        )
    if error := "".join(explorer.locator(".lu-error").all_text_contents()).strip():
        return f"the explorer shows an error: {error}"
    if picture.evaluate(_PIXELS) == before:
        return "the explorer's picture did not change when its first control moved"
    return None
