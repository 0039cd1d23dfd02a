"""Fill in a template. All pages extend `base.html`, and hold their own style and script."""

import base64
import hashlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from wordaxes.analysis.views.figures import figure
from wordaxes.analysis.views.terms import terms_by_table
from wordaxes.errors import counted, listed
from wordaxes.presentation.file_names import file_name
from wordaxes.progress import duration

PACKAGE = Path(__file__).parents[2]
_TEMPLATES = Environment(
    loader=FileSystemLoader(PACKAGE),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"figure": figure, "counted": counted, "listed": listed}
_TEMPLATES.filters |= {"duration": duration, "file_name": file_name}
_TEMPLATES.globals |= {"terms_by_table": terms_by_table}


def render(template: str, scripts: tuple[str, ...] = (), **values: object) -> str:
    """`template` and `scripts` are paths within the package. No other script may run there."""
    script = Markup("\n").join(map(_source, scripts))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    values |= {"style": _source("presentation/pages/style.css"), "script_digest": digest}
    return _TEMPLATES.get_template(template).render(script=script, **values)


@cache
def _source(name: str) -> Markup:
    return Markup((PACKAGE / name).read_text(encoding="utf-8"))
