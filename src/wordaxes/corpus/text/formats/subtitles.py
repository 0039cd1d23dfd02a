"""Subtitles in SubRip, WebVTT or SubStation Alpha. A file is one document, of what is said."""

import re
from collections.abc import Iterator
from typing import Any

from wordaxes.corpus.text.records import BrokenRecord, Fields, Format, Record, Records, whole_of
from wordaxes.corpus.tokens.opening import TextFile

# After a silence of so many milliseconds, no sentence goes on.
PAUSE = 5_000
_TIMES = r"[\d:.,]+[ \t]*-->[ \t]*[\d:.,]+"
# Tags, sounds that are described for the deaf, and the dash for another speaker.
_UNSAID = re.compile(
    r"<[^<>]*>|\[[^\[\]]*\]|\([A-Z][A-Z\s,'-]*\)|[♪♫]|^\s*(?:[-–—]+|>>)", re.MULTILINE
)
_SPEAKER = re.compile(r"^\s*[A-Z][A-Z0-9 .'-]+:\s")


def read_subtitles(file: TextFile, fields: Fields) -> Records:
    import pysubs2

    text = whole_of(file)
    format = "vtt" if text.startswith("WEBVTT") else "ass" if text.startswith("[") else "srt"
    if format == "vtt":
        # The library takes comments, styles and the names of cues for text.
        cues = (re.search(f"(?ms)^{_TIMES}.*", block) for block in text.split("\n\n"))
        text = "\n\n".join(
            re.sub(r"<[^<>]*>", "", cue[0].replace("-->", "\0", 1)).replace("\0", "-->")
            for cue in cues
            if cue
        )
    try:
        events = pysubs2.SSAFile.from_string(text, format).events
    except Exception as error:  # It raises whatever a fault happens to cause.
        yield BrokenRecord(1, f"these subtitles can't be read ({error})")
        return
    if (format == "srt" and len(events) != text.count("-->")) or (not events and format == "srt"):
        yield BrokenRecord(1, "some of these subtitles have times that can't be read")
        return
    yield Record(1, file.path, list(_said(sorted(events, key=lambda event: event.start))))


def _said(events: list[Any]) -> Iterator[str]:
    """Captions that roll show each line twice: as the new one, and then above the next."""
    end, last = 0, ""
    for event in events:
        if event.is_comment or event.is_drawing:
            continue
        lines = (
            _SPEAKER.sub("", line).strip() for line in _UNSAID.sub("", event.plaintext).split("\n")
        )
        shown = list(filter(None, lines))
        is_rolling = (
            shown[:1] == [last] and event.start <= end and (len(shown) > 1 or event.duration < 100)
        )
        yield "\n\n" if event.start - end > PAUSE else " "
        yield " ".join(shown[1:] if is_rolling else shown)
        end, last = event.end, shown[-1] if shown else last


FORMAT = Format(
    "subtitles",
    read_subtitles,
    (".srt", ".vtt", ".ass", ".ssa"),
    f"WEBVTT\\b|\\[Script Info\\]|(?:\\d+\\s+)?\\d\\d?:\\d\\d:{_TIMES}",
)
