"""Subtitles in SubRip, WebVTT or SubStation Alpha. If they name speakers, each turn is a unit."""

import html
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from wordaxes.corpus.text import turns
from wordaxes.corpus.text.records import BrokenRecord, Fields, Format, Record, Records, whole_of
from wordaxes.corpus.text.turns import NAME, Said
from wordaxes.corpus.tokens.opening import TextFile
from wordaxes.corpus.units import FILE

# After a silence of so many milliseconds, no sentence goes on.
PAUSE = 5_000
# Captions that name a speaker only where one takes over have at most so many speakers.
FEW_SPEAKERS = 10
_TIMES = r"[\d:.,]+[ \t]*-->[ \t]*[\d:.,]+"
# Tags, sounds that are described for the deaf, and the dash for another speaker.
_UNSAID = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\([A-Z][A-Z\s,'-]*\)|[♪♫]|^\s*(?:[-–—]+|>>)")
# WebVTT's own tag, which Teams writes, is given this form before the library sees it.
_VOICE, _OPEN, _CLOSE = re.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]+)>"), "\ufdd0", "\ufdd1"
_TAGGED = re.compile(rf"\s*(?:{_OPEN}([^{_CLOSE}]*){_CLOSE}|[\[(]((?i:speaker)[ _]?\w+)[\])]:?)")
_TYPED = re.compile(rf"\s*(?:[-–—]+|>>)?\s*\[?({NAME})\]?:(?:\s|$)")
# Zoom starts every cue with whatever its speaker has typed for a name.
_ANY_LABEL = re.compile(r"\s*\[?([^:\[\]]{1,60})\]?:(?:\s|$)")


def read_subtitles(file: TextFile, fields: Fields) -> Records:
    import pysubs2

    text = whole_of(file).replace("\xa0", " ")
    format = "vtt" if text.startswith("WEBVTT") else "ass" if text.startswith("[") else "srt"
    try:
        events = pysubs2.SSAFile.from_string(
            _cues_of(text) if format == "vtt" else text, format
        ).events
    except Exception as error:  # It raises whatever a fault happens to cause.
        yield BrokenRecord(1, f"these subtitles can't be read ({error})")
        return
    if format == "srt" and (not events or len(events) != text.count("-->")):
        yield BrokenRecord(1, "some of these subtitles have times that can't be read")
        return
    cues = [own for own in sorted(events, key=lambda own: own.start) if own.is_text]
    labels = Counter(label[1] for cue in cues if (label := _ANY_LABEL.match(cue.plaintext)))
    talk = list(
        _said(
            cues,
            is_all_labelled=2 * labels.total() > len(cues) > 0 and len(labels) < labels.total(),
        )
    )
    units = {turns.UNIT: partial(turns.turns_of, talk)} if any(own.speaker for own in talk) else {}
    usual = turns.UNIT if _names_every_turn(talk, len(cues), text) else FILE
    yield Record(1, file.path, [said.text for said in talk], units=units, usual=usual)


def _cues_of(text: str) -> str:
    """The library takes WebVTT's comments, styles and the names of cues for text."""
    cues = (
        re.search(rf"(?s)(?:^|\n)({_TIMES}[^\n]*)(.*)", block)
        for block in re.split(r"\n\n|\n[ \t]+\n(?=[^\n]*\n?[^\n]*-->)", text)
    )
    return "\n\n".join(
        cue[1] + re.sub(r"<[^<>]*>", "", _VOICE.sub(rf"{_OPEN}\1{_CLOSE}", cue[2]))
        for cue in cues
        if cue
    )


def _said(cues: Sequence[Any], is_all_labelled: bool) -> Iterator[Said]:
    """Captions that roll show each line twice: as the new one, and then above the next."""
    end, last = 0, ""
    for cue in cues:
        shown = [line for line in map(str.strip, cue.plaintext.split("\n")) if line]
        is_rolling = shown[:1] == [last] and cue.start <= end and (shown[1:] or cue.duration < 100)
        start = "{}:{:02}:{:02}".format(*divmod(cue.start // 60_000, 60), cue.start // 1000 % 60)
        gap = "\n\n" if cue.start - end > PAUSE else " "
        for number, line in enumerate(shown[1:] if is_rolling else shown):
            name, words = _parted(line, is_all_labelled and not number)
            yield Said(name or cue.name, gap + _UNSAID.sub("", words).strip(), start)
            gap = " "
        end, last = cue.end, shown[-1] if shown else last


def _parted(line: str, may_be_anything: bool) -> tuple[str, str]:
    """Give a line's speaker, if it names one, and the rest of it."""
    label = _TAGGED.match(line) or (_ANY_LABEL if may_be_anything else _TYPED).match(line)
    name = html.unescape(label[label.lastindex or 0]).strip() if label else ""
    is_sure = label and (
        label.re is not _TYPED or name.isupper() or (" " in name and turns.is_name(name))
    )
    words = line[label.end() :] if label and is_sure else line
    return name if is_sure else "", re.sub(f"{_OPEN}[^{_CLOSE}]*{_CLOSE}?", "", words)


def _names_every_turn(talk: Sequence[Said], cues: int, text: str) -> bool:
    """A film's subtitles name only a speaker who can't be seen, and mark others by a dash."""
    spoken = [said.speaker for said in talk if said.speaker or said.text.strip()]
    times = Counter(filter(None, spoken))
    if not spoken or 2 * times.total() > cues:
        return bool(times)
    is_few = 1 < sum(count > 1 for count in times.values()) <= len(times) <= FEW_SPEAKERS
    return bool(spoken[0]) and is_few and not re.search(r"(?m)^- ?\w", text)


FORMAT = Format(
    "subtitles",
    read_subtitles,
    (".srt", ".vtt", ".ass", ".ssa"),
    f"WEBVTT\\b|\\[Script Info\\]|(?:\\d+\\s+)?\\d\\d?:\\d\\d:{_TIMES}",
)
