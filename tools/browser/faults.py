"""Find what failed to render in a part of a page."""

from playwright.sync_api import Locator

_FIND_FAULTS = r"""root => {
    const all = selector => [...root.querySelectorAll(selector)];
    const report = (kind, selector, describe = element => element.textContent) =>
        all(selector).map(element => `${kind}: ${describe(element).trim().slice(0, 300)}`);
    const prose = root.cloneNode(true);
    const verbatim = "mjx-container, pre, code, script, style, .cm-editor";
    prose.querySelectorAll(verbatim).forEach(element => element.remove());
    const tex = /\$\$.{0,40}|\$[^\s$][^$\n]*[^\s$]\$|\$\w\$|\\[a-z]{3,}/g;
    const rawTex = prose.textContent.match(tex);
    return [
        ...report("maths error", "mjx-merror"),
        ...report("unknown TeX command", "mjx-assistive-mml mtext[mathcolor=red]"),
        ...(rawTex ?? []).map(text => `maths not rendered: ${text}`),
        ...report("widget error", ".jupyter-widgets-error-widget"),
        ...(prose.textContent.match(/Error displaying widget.*|Loading widget\.\.\./g) ?? []),
        ...report("error output", "[data-stream=stderr], [data-mime-type$='jupyter.stderr']"),
        ...all("img").filter(image => image.complete && !image.naturalWidth)
            .map(image => `broken picture: ${image.alt}`),
    ];
}"""


def rendering_faults(part: Locator) -> list[str]:
    """Describe each maths error, widget error, warning and broken picture in `part`."""
    return part.evaluate(_FIND_FAULTS)
