"""A matplotlib renderer that writes down shapes, for `explorer.js` to paint.

A recording is a list of parts, each named after its content, so that a part which many frames share
travels once. A part is the outline of a letter, or a list of these operations:

    ["path", style, shape, offsets]     the shape at each offset
    ["text", style, matrix, glyphs]     [part, x, y] for each letter
    ["image", style, box, address]

A shape is [commands, steps]: letters as in SVG, and each point less the one before it. A style is
[fill, stroke, width, cap, join, dash offset, dashes, clipping shapes]. Lengths count half pixels of
the figure, from its lower left corner.
"""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import blake2b
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D
from PIL import Image

UNITS = 2  # to a pixel
STRAYING = 0.6  # pixels by which a simplified line may leave the real one
_COMMANDS = bytes.maketrans(bytes([1, 2, 3, 4, 79]), b"MLQCZ")

Parts = dict[str, str]  # JSON, by name


class NeedsPixelsError(Exception):
    """The figure uses an effect that shapes cannot express."""


def pack(frames: Mapping[str, Any], parts: Iterable[tuple[str, str]]) -> bytes:
    """Frames by their setting, and parts by their name, as the script reads them."""
    listed = ",".join(f'"{name}":{content}' for name, content in parts)
    return zlib.compress(f'{{"frames":{_json(frames)},"parts":{{{listed}}}}}'.encode())


class Recorder(RendererBase):
    """Collects operations until `take` hands them over as parts."""

    def __init__(self, width: float, height: float, dpi: float) -> None:
        super().__init__()
        self.width, self.height, self.dpi = width, height, dpi
        self.splits_artists = False  # whether each small artist becomes a part of its own
        self._operations: list[Any] = []
        self._names: list[str] = []
        self._parts: Parts = {}

    def take(self) -> tuple[list[str], Parts]:
        """The names of the parts drawn since the last call, and all the parts that they need."""
        self._end_part()
        taken, self._names, self._parts = (self._names, self._parts), [], {}
        return taken

    def close_group(self, s: str) -> None:
        if self.splits_artists:
            self._end_part()

    def draw_path(self, gc: Any, path: Any, transform: Any, rgbFace: Any = None) -> None:
        hatch = gc.get_hatch_path()
        is_line = rgbFace is None and hatch is None
        view = (0, 0, self.width, self.height) if is_line else None
        shape = _shape(path, transform, view, gc.get_sketch_params())
        style = self._style(gc, rgbFace)
        if hatch is None:
            self._operations.append(["path", style, shape, [0, 0]])
            return
        # A hatch is a tile an inch wide, laid from the figure's top left, between fill and edge.
        ink, width = _colour(gc.get_hatch_color()), self._units(gc.get_hatch_linewidth())
        corners = np.mgrid[
            0 : self.width : self.dpi, self.height - self.dpi : -self.dpi : -self.dpi
        ]
        tile = _shape(hatch, Affine2D().scale(self.dpi))
        hatching = [ink, ink, width, "square", "miter", 0, [], [*style[-1], shape]]
        self._operations += [
            ["path", [style[0], None, *style[2:]], shape, [0, 0]],
            ["path", hatching, tile, _steps(corners.reshape(2, -1).T)],
            ["path", [None, *style[1:]], shape, [0, 0]],
        ]

    def draw_markers(
        self,
        gc: Any,
        marker_path: Any,
        marker_trans: Any,
        path: Any,
        trans: Any,
        rgbFace: Any = None,
    ) -> None:
        points = trans.transform(path.vertices)
        points = points[(np.abs(points) < 2 * (self.width + self.height)).all(axis=1)]
        shape = _shape(marker_path, marker_trans)
        self._operations.append(["path", self._style(gc, rgbFace), shape, _steps(points)])

    def draw_text(
        self,
        gc: Any,
        x: float,
        y: float,
        s: str,
        prop: Any,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if ismath:
            return super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        glyphs, outlines = _letters(s, prop.copy())
        self._parts |= outlines
        scale = self.points_to_pixels(prop.get_size_in_points()) / text_to_path.FONT_SCALE
        matrix = Affine2D().scale(scale).rotate_deg(angle).translate(UNITS * x, UNITS * y)
        style = [_colour(gc.get_rgb()), None, *self._style(gc, None)[2:]]
        self._operations.append(["text", style, np.round(matrix.to_values(), 4).tolist(), glyphs])

    def draw_image(self, gc: Any, x: float, y: float, im: Any, transform: Any = None) -> None:
        Image.fromarray(np.asarray(im)).save(file := BytesIO(), "png")
        box = [round(UNITS * length) for length in (x, y, im.shape[1], im.shape[0])]
        address = f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
        self._operations.append(["image", self._style(gc, None), box, address])

    def draw_gouraud_triangles(self, *_: Any, **__: Any) -> None:
        raise NeedsPixelsError

    def start_filter(self) -> None:
        raise NeedsPixelsError

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def points_to_pixels(self, points: Any) -> Any:
        return points * self.dpi / 72

    def _units(self, points: float) -> float:
        return round(UNITS * self.points_to_pixels(float(points)), 1)

    def _style(self, gc: Any, face: Any) -> list[Any]:
        if face is not None and (gc.get_forced_alpha() or len(face) == 3):
            face = (*face[:3], gc.get_alpha())
        clips = []
        if (box := gc.get_clip_rectangle()) is not None:
            left, bottom, right, top = (round(UNITS * edge) for edge in box.extents)
            clips.append(
                ["MLLL", [left, bottom, right - left, 0, 0, top - bottom, left - right, 0]]
            )
        if (clip := gc.get_clip_path())[0] is not None:
            clips.append(_shape(*clip))
        (offset, dashes), width = gc.get_dashes(), self._units(gc.get_linewidth())
        cap = {"projecting": "square"}.get(gc.get_capstyle(), gc.get_capstyle())
        dashing = [] if dashes is None else list(map(self._units, dashes))
        colours = _colour(face), _colour(gc.get_rgb() if width else None)
        return [*colours, width, cap, gc.get_joinstyle(), self._units(offset or 0), dashing, clips]

    def _end_part(self) -> None:
        if self._operations:
            content, self._operations = _json(self._operations), []
            self._names.append(name := _name(content))
            self._parts[name] = content


def _shape(path: Any, transform: Any, view: Any = None, sketch: Any = None) -> list[Any]:
    """A line with a `view` is cut to it, and loses the points that make no visible difference."""
    simplify = view is not None and len(path) > 16 and (path.codes is None or path.codes.max() < 3)
    if simplify:
        path = Path(path.vertices, path.codes)
        path.simplify_threshold = STRAYING
    cleaned: Any = path.cleaned(
        transform, True, view, simplify=simplify, curves=True, sketch=sketch
    )
    codes = cleaned.codes[cleaned.codes != Path.STOP]
    points = cleaned.vertices[: len(codes)][codes != Path.CLOSEPOLY]
    return [codes.tobytes().translate(_COMMANDS).decode(), _steps(points)]


def _steps(points: Any) -> list[int]:
    whole = np.rint(UNITS * points).clip(-1e9, 1e9).astype(int)
    whole[1:] -= whole[:-1].copy()
    return whole.ravel().tolist()


@lru_cache(maxsize=512)
def _letters(text: str, prop: FontProperties) -> tuple[list[Any], Parts]:
    """Where each letter goes, at a size of 100, and the outlines. So no font has to be sent."""
    font = text_to_path._get_font(prop)  # type: ignore[attr-defined]  # as the SVG back end does
    placed, outlines, _ = text_to_path.get_glyphs_with_font(font, text)
    for glyph in outlines.keys() - _OUTLINES.keys():
        points, codes = outlines[glyph]
        content = _json({"outline": _shape(Path(points, codes), None) if len(codes) else ["", []]})
        _OUTLINES[glyph] = _name(content), content
    glyphs = [[_OUTLINES[name][0], round(UNITS * x), round(UNITS * y)] for name, x, y, _ in placed]
    return glyphs, dict(_OUTLINES[glyph] for glyph in outlines)


_OUTLINES: dict[Any, tuple[str, str]] = {}


def _colour(rgba: Any) -> str | None:
    if rgba is None or rgba[3] == 0:
        return None
    return "#" + bytes(round(255 * float(channel)) for channel in rgba).hex()


def _name(content: str) -> str:
    return b64encode(blake2b(content.encode(), digest_size=6).digest()).decode()


def _json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))
