"""The table of the formats of raw text."""

from wordaxes.corpus.text.formats import (
    alto,
    csv,
    epub,
    excel,
    gutenberg,
    hocr,
    html,
    json,
    mail,
    markdown,
    mediawiki,
    medline,
    nexis,
    odt,
    page_xml,
    parquet,
    pdf,
    plain,
    ris,
    rtf,
    subtitles,
    tei,
    telegram,
    web_of_science,
    whatsapp,
    wikiextractor,
    word,
)
from wordaxes.corpus.text.records import Format

# The first that a file's start fits is its format.
_LISTED = [
    *(
        tei.CORPUS,
        tei.FORMAT,
        alto.FORMAT,
        page_xml.FORMAT,
        hocr.FORMAT,
        telegram.HTML,
        html.FORMAT,
    ),
    *(mediawiki.FORMAT, wikiextractor.FORMAT, rtf.FORMAT, mail.MAILBOX, mail.MESSAGE),
    *(medline.FORMAT, ris.FORMAT, web_of_science.FORMAT, subtitles.FORMAT),
    *(telegram.JSON, json.LIST, json.LINES, whatsapp.FORMAT),
    *(nexis.FORMAT, gutenberg.FORMAT, csv.FORMAT, markdown.FORMAT, plain.FORMAT),
    *(word.FORMAT, odt.FORMAT, pdf.FORMAT, excel.FORMAT, parquet.FORMAT, epub.FORMAT),
]
FORMATS: dict[str, Format] = {format.name: format for format in _LISTED}
