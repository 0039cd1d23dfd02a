"""The table of the formats of raw text."""

from wordaxes.corpus.text.formats import (
    alto,
    csv,
    epub,
    excel,
    gutenberg,
    html,
    json,
    mediawiki,
    medline,
    nexis,
    parquet,
    pdf,
    plain,
    ris,
    subtitles,
    tei,
    web_of_science,
    wikiextractor,
    word,
)
from wordaxes.corpus.text.records import Format

# The first that a file's start fits is its format.
_LISTED = [
    *(tei.FORMAT, alto.FORMAT, html.FORMAT, mediawiki.FORMAT, wikiextractor.FORMAT),
    *(medline.FORMAT, ris.FORMAT, web_of_science.FORMAT, subtitles.FORMAT, json.LIST, json.LINES),
    *(nexis.FORMAT, gutenberg.FORMAT, csv.FORMAT, plain.FORMAT),
    *(word.FORMAT, pdf.FORMAT, excel.FORMAT, parquet.FORMAT, epub.FORMAT),
]
FORMATS: dict[str, Format] = {format.name: format for format in _LISTED}
