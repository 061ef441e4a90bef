"""Scanned pages, read by RapidOCR, whose package holds its models."""

from functools import cache
from typing import Any

import numpy as np
from scipy import ndimage

from ..wrapping import join_wrapped
from .page import ASCENT, Drawing, Rule, Word

_PIXELS_PER_POINT = 2.5
_LONGEST_SIDE = 2_400  # pixels
_INK = 170  # grey levels below this
_SHORTEST_RULE, _NARROWEST_TABLE = 14, 70  # points
_LEAST_SKEW = 0.1  # degrees
_TEXT_SHARE = 0.8  # of the height of the box that OCR draws around a line
_LINE_SHAPE = 3  # a box this many times as long as it is thick shows which way the text runs


def read_scan(page: Any) -> Drawing | None:
    scale = min(_PIXELS_PER_POINT, _LONGEST_SIDE / max(page.get_size()))
    image = _straightened(page.render(scale=scale, grayscale=True).to_pil())
    pixels = np.asarray(image)
    across, down = _rules(pixels, scale)
    # The engine takes a rule for a character, and reads across it from one cell into the next.
    found = _engine()(
        np.where(ndimage.binary_dilation(across | down), 255, pixels),
        use_det=True,
        use_cls=False,
        use_rec=True,
        return_word_box=True,
    )
    if not found.txts:
        return None
    verticals = [Rule((x.start + x.stop) / 2 / scale, y.start / scale, y.stop / scale) for y, x in _extents(down)]
    horizontals = [Rule((y.start + y.stop) / 2 / scale, x.start / scale, x.stop / scale) for y, x in _extents(across)]
    words = []
    for box, text, parts in zip(found.boxes / scale, found.txts, found.word_results, strict=True):
        (left, top), (right, bottom) = box.min(axis=0), box.max(axis=0)
        size = _TEXT_SHARE * (bottom - top)
        baseline = (top + bottom) / 2 + (ASCENT - 0.5) * size
        walls = sorted(it.at for it in verticals if left + size < it.at < right - size and it.start < baseline < it.end)
        for start, end, piece in _cut_at(walls, parts, scale) if walls else [(left, right, text.strip())]:
            words += [Word(piece, start, end, baseline, size)] if piece else []
    return Drawing(image.width / scale, image.height / scale, _in_usual_size(words), horizontals, verticals)


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical", "Global.max_side_len": _LONGEST_SIDE})


def _straightened(image: Any) -> Any:
    """Turn a page that was scanned sideways, upside down or askew."""
    boxes = _engine()(np.asarray(image), use_det=True, use_cls=False, use_rec=False).boxes
    if boxes is None:
        return image
    sides = np.concatenate([boxes[:, 1] - boxes[:, 0], boxes[:, 3] - boxes[:, 0]])
    lengths = np.linalg.norm(sides, axis=1)
    is_long = lengths > _LINE_SHAPE * np.roll(lengths, len(boxes))
    if not is_long.any():
        return image
    angle = float(np.median(np.degrees(np.arctan2(sides[is_long, 1], sides[is_long, 0]))))
    longest = boxes[lengths.argmax() % len(boxes)]
    # Pillow 13 refuses NumPy's float32.
    sample = image.crop((*longest.min(axis=0).tolist(), *longest.max(axis=0).tolist()))
    angle = max((angle, angle + 180), key=lambda angle: _legibility(_turned(sample, angle)))
    return _turned(image, angle) if abs(angle) > _LEAST_SKEW else image


def _turned(image: Any, angle: float) -> Any:
    from PIL.Image import Resampling

    return image.rotate(angle, Resampling.BICUBIC, expand=True, fillcolor="white")


def _legibility(line: Any) -> float:
    found = _engine()(np.asarray(line), use_det=False, use_cls=False, use_rec=True, return_word_box=False)
    return sum(score * len(text) for text, score in zip(found.txts or (), found.scores, strict=False))


def _rules(pixels: np.ndarray, scale: float) -> tuple[np.ndarray, np.ndarray]:
    """The horizontal and the vertical ones. A long stroke of a title's character is none, as it meets no long rule."""
    across, down = (_thin_runs(pixels, axis, _SHORTEST_RULE * scale) for axis in (1, 0))
    labels = ndimage.label(across | down)[0]
    is_rule = np.isin(labels, labels[across & _opened(across, 1, _NARROWEST_TABLE * scale)])
    return across & is_rule, down & is_rule


def _thin_runs(pixels: np.ndarray, axis: int, length: float) -> np.ndarray:
    """A rule may wander by a pixel, and shading is too thick to be one."""
    runs = _opened(ndimage.maximum_filter1d(pixels < _INK, 2, axis=1 - axis), axis, length)
    return runs & ~_opened(runs, 1 - axis, length / 4)


def _opened(mask: np.ndarray, axis: int, length: float) -> np.ndarray:
    """Only the runs of at least this length."""
    size = round(length) | 1
    return ndimage.maximum_filter1d(ndimage.minimum_filter1d(mask, size, axis=axis), size, axis=axis)


def _extents(mask: np.ndarray) -> list[tuple[slice, slice]]:
    return ndimage.find_objects(ndimage.label(mask)[0])


def _cut_at(walls: list[float], parts: Any, scale: float) -> list[tuple[float, float, str]]:
    """A line that was read across several cells, parted by where each of its characters or words lies."""
    cells: dict[int, list[tuple[float, float, str]]] = {}
    for text, _, box in parts:
        left, right = min(x for x, _ in box) / scale, max(x for x, _ in box) / scale
        cells.setdefault(int(np.searchsorted(walls, (left + right) / 2)), []).append((left, right, text))
    return [(own[0][0], own[-1][1], join_wrapped(text for _, _, text in own)) for own in cells.values()]


def _in_usual_size(words: list[Word]) -> list[Word]:
    """Boxes vary in height where the type does not, which would pass for a change of font."""
    usual = float(np.median([word.size for word in words] or [0]))
    for word in words:
        if _TEXT_SHARE**2 * usual < word.size < usual / _TEXT_SHARE**2:
            word.baseline += (ASCENT - 0.5) * (usual - word.size)
            word.size = usual
    return words
