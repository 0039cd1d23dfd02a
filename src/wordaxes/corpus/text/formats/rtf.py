"""RTF: a file is one document, unless it is a download from Nexis."""

from wordaxes.corpus.text.formats import nexis
from wordaxes.corpus.text.records import BrokenRecord, Fields, Format, Record, Records, whole_of
from wordaxes.corpus.tokens.opening import TextFile


def read_rtf(file: TextFile, fields: Fields) -> Records:
    from striprtf.striprtf import rtf_to_text

    # The library ends a paragraph as it does a line, and parts a table's cells by bars.
    marked = whole_of(file).replace("\\cell", "\\par\\cell")
    try:
        text = rtf_to_text(marked.replace("\\par\\cellx", "\\cellx"))
        # RTF spells an emoji as two halves.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    except Exception as error:  # It raises whatever a fault happens to cause.
        yield BrokenRecord(1, f"this can't be read as RTF ({error})")
        return
    paragraphs = [line.strip("|") for line in text.split("\n")]
    if nexis.is_download(paragraphs):
        yield from nexis.articles_in(list(enumerate(paragraphs, start=1)), file.path)
    else:
        yield Record(1, file.path, [f"{paragraph}\n\n" for paragraph in paragraphs])


FORMAT = Format("rtf", read_rtf, start=r"\{\\rtf", is_markup=True, is_prose=True)
