"""Find the speakers' turns in a transcript that was typed, or written by Teams or the like."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from wordaxes.corpus.text.prose import doubt_about, lines_in
from wordaxes.corpus.text.records import Omitted, Unit
from wordaxes.corpus.units import SPEAKER

UNIT = "turn"
# A text is surely a transcript if its speakers change so often, its turns have at most so many
# characters on average, and at most this share of it stands above the first.
FEWEST_TURNS, LONGEST_TURN, MOST_ABOVE = 3, 3_000, 0.5
# More than this above the first speaker is a text of its own.
LONGEST_HEADING = 600
_CLOCK = r"\d{1,2}:\d\d?(?::\d\d?)?(?:[.,:-]\d{1,3})?"
_TIME = rf"(?:[\[(#]{_CLOCK}(?: ?[-–>]+ ?{_CLOCK})?[\])#]|{_CLOCK}(?: ?[-–>]+ ?{_CLOCK})?)"
_PART = r"(?:[^\W\d_][\w.'’-]*+)"
NAME = rf"{_PART}(?:,? (?:{_PART}|\d{{1,3}}\b(?!:\d))){{0,5}}(?: ?\([^\W\d][^()\n]{{0,40}}\))?"
# A name with a colon, and perhaps a time before or after it. Or a name and a time alone on a line.
_LABEL = re.compile(
    rf"[ \t]*+(?:(?P<before>{_TIME})[ \t-]*)?(?:"
    rf"(?P<opening>[\[<])?(?P<name>{NAME})(?(opening)[\]>])(?:[ \t]*(?P<after>{_TIME}))?"
    rf"(?:[ \t]?(?::(?!\d|//)|：)|(?(after)(?=\s*$)|(?!)))"
    rf"|(?P<letter>[QA])\.(?=\s))\s*"
)
# Teams puts the times, the name and the words each on a line.
_TIMES_ALONE = re.compile(rf"\s*+{_CLOCK} --> {_CLOCK}\s*")
_NOISES = "laughs|laughter|laughing|applause|inaudible|unclear|crosstalk|pause|sighs|coughs|lacht"
_UNSAID = re.compile(
    rf"\[[^\[\]]{{0,200}}\]|\((?i:{_NOISES})[^()]{{0,30}}\)|[(#]{_CLOCK}[)#]"
    rf"|\b\d\d?:\d\d:\d\d\b(?:[.,]\d+)?|^[ \t]*+{_CLOCK}[ \t]*$",
    re.MULTILINE,
)
_ENDS_SENTENCE = re.compile(r"[.!?…。！？]\W*$")
# These head the fields of a record, or the parts of an article.
_NO_NAMES = set(
    """
    title date subject from to cc re note notes source sources abstract text body author authors
    example examples location place time duration keywords summary headline content url link type
    topic category language id step tip warning method methods results conclusion background
    figure fig table section chapter article page description label name value input output
    definition proof theorem see ps p.s. nb n.b. resolved ordered datum titel ort quelle titre
    fecha título transcript transcriber speakers participants present
    """.split()
)
_PARTICLES = {"de", "van", "von", "der", "den", "la", "le", "du", "da", "di", "of", "the", "al"}


class Said(NamedTuple):
    """A stretch of talk. If it has no speaker, the one before goes on."""

    speaker: str
    text: str
    start: str = ""


@dataclass(frozen=True)
class Transcript:
    """What the start of a text shows."""

    speakers: frozenset[str]
    is_sure: bool
    # Those that stand above the talk.
    fields: dict[str, str]

    def turns_in(self, blocks: Iterable[str]) -> Iterator[Unit | Omitted]:
        return turns_of(_stretches(lines_in(blocks), self), omits_start=True)

    def has(self, name: str) -> bool:
        """Tell whether a label is a speaker's. A new one must look as the known ones do."""
        return name.casefold() in self.speakers or (
            is_name(name) and _look_of(name) in ("numbered", "capitals", "several words")
        )


def transcript_of(start: str) -> Transcript | None:
    """Judge a text by its start. It is None if no two speakers take turns in it."""
    stretches = list(_stretches(start.splitlines(keepends=True)))
    names = [said.speaker.casefold() for said in stretches if said.speaker]
    changes, times = len(list(groupby(names))), Counter(names)
    recurring = sum(count for count in times.values() if count > 1)
    if changes < FEWEST_TURNS or recurring < len(names) / 2:
        return None
    above = "" if stretches[0].speaker else stretches[0].text
    dated = re.search(
        r"(?im)^[ \t]*+(?:interview )?(?:date|datum|fecha)(?: of \w+)?:[ \t]*+(.{4,40})$", above
    )
    is_sure = len(start) <= LONGEST_TURN * len(names) and len(above) <= MOST_ABOVE * len(start)
    # The fields of a record, or a menu's courses, recur too. But speakers say sentences.
    spoken = sum(bool(said.start) or said.text.endswith("\n") for said in stretches) / len(
        stretches
    )
    is_sure &= spoken > (0.75 if doubt_about(start).startswith("its lines are fields") else 0.4)
    # In a long transcript, a lone `Remember:` is no speaker.
    known = frozenset(name for name in times if times[name] > 1 or len(names) < 4 * FEWEST_TURNS)
    return Transcript(known, is_sure, {"date": dated[1].strip()} if dated else {})


def turns_of(talk: Iterable[Said], omits_start: bool = False) -> Iterator[Unit | Omitted]:
    """Join what one speaker says in a row. A name in another letter case is the same speaker."""
    spellings, turn, texts = dict[str, str](), Said("", ""), list[str]()
    for said in talk:
        name = spellings.setdefault(said.speaker.casefold(), said.speaker)
        if name and name != turn.speaker:
            yield from _finished(turn, texts, omits_start)
            turn, texts = said._replace(speaker=name), []
        texts.append(said.text)
    yield from _finished(turn, texts, omits_start)


def is_name(label: str) -> bool:
    words = label.partition("(")[0].replace(",", " ").split()
    if words[0].casefold() in _NO_NAMES or words[-1].casefold() in _NO_NAMES:
        return False
    return not any(word[0].islower() and word not in _PARTICLES for word in words)


def _finished(turn: Said, texts: list[str], omits_start: bool) -> Iterator[Unit | Omitted]:
    if "".join(texts).strip():
        if omits_start and not turn.speaker and sum(map(len, texts)) <= LONGEST_HEADING:
            yield Omitted(1, "heading of a transcript", 1, "headings of transcripts")
        else:
            yield Unit(texts, {SPEAKER: turn.speaker, "start": turn.start})


def _stretches(lines: Iterable[str], known: Transcript | None = None) -> Iterator[Said]:
    """Give the text under each label. Unless the speakers are `known`, any name is a label."""
    speaker, start, held, times = "", "", list[str](), ""
    for line in (own.replace("\xa0", " ") for own in lines):
        if _TIMES_ALONE.fullmatch(line):
            times = line.split()[0]
            continue
        is_bare_name = times and re.fullmatch(NAME, line.strip())
        label = _LABEL.match(f"{line.strip()}:" if is_bare_name else line)
        name = label and (label["name"] or label["letter"])
        if label and name and (known.has(name) if known else is_name(name)):
            if speaker or "".join(held).strip():
                yield _said(speaker, held, start)
            speaker, held = name, ["" if is_bare_name else line[label.end() :]]
            clock = re.match(rf"\s*\W({_CLOCK})", held[0])
            start = (
                times or label["before"] or label["after"] or (clock[1] if clock else "")
            ).strip("[]()#")
        else:
            held.append(line)
        times = times if not line.strip() else ""
    yield _said(speaker, held, start)


def _said(speaker: str, lines: list[str], start: str) -> Said:
    text = _UNSAID.sub("", "".join(lines)).strip()
    return Said(speaker, text + ("\n\n" if _ENDS_SENTENCE.search(text[-10:]) else " "), start)


def _look_of(name: str) -> str:
    if re.fullmatch(r"(?i:speaker|participant|respondent|sprecher|[PRSI])[ _]?\d+", name):
        return "numbered"
    if name.isupper() and len(name) > 3:
        return "capitals"
    return "several words" if " " in name and not name[-1].isdigit() else "one word"
