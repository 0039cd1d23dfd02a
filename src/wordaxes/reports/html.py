"""Templates and Markdown as HTML."""

from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt


class Section(NamedTuple):
    """A part of the report that another job has written."""

    # Its entries in the menu, by the id of each heading.
    links: dict[str, str]
    html: str
    # What to say at the top of the report, beside the scores.
    finding: str = ""


def render(template: str, **values: object) -> str:
    loader = FileSystemLoader(Path(__file__).parent)
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    return templates.get_template(template).render(**values)


def as_html(markdown: str) -> str:
    """Without its title, and with its headings one level down."""
    renderer = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = renderer.parse(markdown)
    tokens = tokens[3:] if tokens and tokens[0].tag == "h1" else tokens
    for token in tokens:
        token.tag = "h3" if token.tag == "h2" else token.tag
    rendered = renderer.renderer.render(tokens, renderer.options, {})
    # A wide table scrolls within its box, so that the page doesn't.
    boxed = rendered.replace("<table>", '<div class="wide" tabindex="0"><table>')
    return boxed.replace("</table>", "</table></div>")
