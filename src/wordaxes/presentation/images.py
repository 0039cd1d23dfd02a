"""A view's plot as an image file."""

import io
import re
import threading
import warnings
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from wordaxes.analysis.views.blocks import Plot
from wordaxes.errors import InputError, excerpt
from wordaxes.presentation.fonts import families_with
from wordaxes.progress import log
from wordaxes.textfiles import write_whole

# For each format, what would make one file differ from the next.
FORMATS: dict[str, Any] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
# Users' text is never mathematics, and stays text that an editor can change.
_STYLE: Any = {"text.parse_math": False, "svg.fonttype": "none", "pdf.fonttype": 42, "font.size": 8}
_STYLE |= {"svg.hashsalt": "0", "axes.spines.top": False, "axes.spines.right": False}
# matplotlib's settings are the whole process's.
_TURN = threading.Lock()
_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_LACKING = re.compile(r"Glyph (\d+) \(.*?\) missing from")


class Drawing(NamedTuple):
    svg: str
    warning: str


def format_of(path: str) -> str:
    if (suffix := Path(path).suffix[1:].lower()) not in FORMATS:
        raise InputError(f"{path} names no kind of plot.\nEnd its name in .svg, .pdf or .png.")
    return suffix


def write_image(plot: Plot | None, path: str) -> None:
    if plot is None:
        raise InputError("This answer has no plot.\nAsk for its table instead.")
    write_whole(path, image_of(plot, format_of(path)))


def image_of(plot: Plot, format: str) -> bytes:
    image, lacking = _with_fonts(plot, format)
    if lacking and format != "svg":
        log.warning("%s", _lack(lacking))
    return image


def inline_svg(plot: Plot) -> Drawing:
    image, lacking = _with_fonts(plot, "svg")
    drawing = image.decode()
    return Drawing(drawing[drawing.index("<svg") :], _lack(lacking) if lacking else "")


def _lack(letters: str) -> str:
    return (
        f"No installed font has the letters {excerpt(letters, 10)}, so a PDF or PNG of this plot "
        "shows boxes for them. An SVG takes its reader's fonts. Install a font that has them, such "
        "as Noto Sans CJK for Chinese, Japanese and Korean."
    )


@lru_cache(8)
def _with_fonts(plot: Plot, format: str) -> tuple[bytes, str]:
    """The image, and the letters that no font has. Other fonts are sought only for a need."""
    with _TURN:
        image, lacking = _drawn(plot, format, [])
        families = families_with(lacking) if lacking else []
        return _drawn(plot, format, families) if families else (image, lacking)


def _drawn(plot: Plot, format: str, families: list[str]) -> tuple[bytes, str]:
    from matplotlib import rc_context

    image, style = io.BytesIO(), _STYLE | {"font.family": ["sans-serif", *families]}
    with rc_context(style), warnings.catch_warnings(record=True) as faults:
        warnings.simplefilter("always")
        plot.draw().savefig(image, format=format, dpi=300, metadata=FORMATS[format])
    codes = _LACKING.findall(" ".join(str(fault.message) for fault in faults))
    lacking = "".join(filter(str.isprintable, dict.fromkeys(chr(int(code)) for code in codes)))
    return _NOT_XML.sub(b" ", image.getvalue()) if format == "svg" else image.getvalue(), lacking
