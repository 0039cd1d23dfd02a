"""What `wordaxes init` says of a corpus, from the sample that it has read."""

import os
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from wordaxes.corpus.metadata.dating import find_dates
from wordaxes.corpus.metadata.names import date_pattern
from wordaxes.corpus.text.languages import USUAL_LANGUAGE, name_of_language
from wordaxes.corpus.text.records import DATE_OF
from wordaxes.corpus.units import FILE, SPEAKER, UNIT_KEY, WORK_KEY
from wordaxes.errors import counted, excerpt, listed
from wordaxes.presentation.terminal import as_text
from wordaxes.workflow.settings.resolving import plan_of
from wordaxes.workflow.starting.sample import CorpusSample, sample_of

CHARACTERS_SHOWN, FIELDS_SHOWN, FOLDERS_SHOWN, FAULTS_SHOWN = 160, 12, 3, 3
# Among numbered files, a few look dated by chance.
LEAST_SHARE_NAMED = 0.2


def sample_for(files: Sequence[str], named: str | None = None) -> tuple[CorpusSample, str]:
    """Read a sample for a new project, and give its language: the one `named`, or the texts'."""
    settings = {"parser": {"language": named}} if named else {}
    sample = sample_of(files, plan_of(settings).reading)
    language = named or sample.languages.main_language() or USUAL_LANGUAGE
    if not named and language != USUAL_LANGUAGE:
        # How words are joined at a line's end, and which documents are foreign, depend on it.
        return sample_for(files, language)
    return sample, language


def described(sample: CorpusSample, files: int) -> str:
    """A fault is only told of, since the config that can mend it is yet to be edited."""
    lines = list(_size(sample, files))
    if sample.sources:
        lines += [
            *_language(sample),
            *_dates(sample),
            *_metadata(sample),
            *_encodings(sample),
            *_starts(sample),
        ]
    return as_text([*lines, *_troubles(sample)])


def number_of_documents(sample: CorpusSample, files: int) -> str:
    if sample.is_cut:
        return f"at least {len(sample.sources):,}"
    if sample.files < files:
        return f"about {float(f'{len(sample.sources) * files / sample.files:.2g}'):,.0f}"
    return f"{len(sample.sources):,}"


def units_in(sample: CorpusSample) -> str:
    """Say what a document is, if the files are cut, and how many speakers there are."""
    units = Counter(own[UNIT_KEY] for own in sample.fields if own.get(UNIT_KEY, FILE) != FILE)
    if not units:
        return ""
    speakers = {own[SPEAKER] for own in sample.fields if SPEAKER in own}
    some = "at least " if sample.is_cut else ""
    by = f" They have {some}{counted(len(speakers), 'speaker')}." if speakers else ""
    return f"Each {' or '.join(name for name, _ in units.most_common(3))} is a document.{by}"


def alike_faults(sample: CorpusSample) -> list[list[str]]:
    """Faults with one remedy are to be told once."""
    alike: dict[str, list[str]] = {}
    for fault in sample.faults:
        alike.setdefault(fault.partition("\n")[2][:30], []).append(fault)
    return list(alike.values())[:FAULTS_SHOWN]


def _size(sample: CorpusSample, total: int) -> Iterator[str]:
    counts = Counter(sample.formats.values()).most_common()
    formats = ", ".join(f"{count:,} {name}" for name, count in counts)
    if sample.is_cut or sample.files < total:
        drawn = f"{sample.files:,} of " if sample.files < total else ""
        cut = ", read in part" if sample.is_cut else ""
        yield f"This is from a sample: {drawn}{counted(total, 'file')}{cut}."
    yield f"Formats:   {formats or 'none that can be read'}"
    yield f"Documents: {number_of_documents(sample, total)}"
    if units := units_in(sample):
        yield f"           {units}"
    if sample.units:
        offered = ", ".join(f"{name} ({n:,})" for name, n in sample.units.most_common(FIELDS_SHOWN))
        yield f"Units:     {offered}. corpus.unit may name one of these, or file"


def _language(sample: CorpusSample) -> Iterator[str]:
    main = sample.languages.main_language()
    yield f"Language:  {name_of_language(main) if main else 'not recognised. Give --language'}"


def _encodings(sample: CorpusSample) -> Iterator[str]:
    if sample.encodings:
        yield from ("", "These files are not UTF-8. Check their letters:")
        read = [
            f"{path}, as {how.encoding}: {how.text}" for path, (_, how) in sample.encodings.items()
        ]
        yield from (f"  {line}" for line in listed(sorted(read), FIELDS_SHOWN))


def _dates(sample: CorpusSample) -> Iterator[str]:
    dates, doubts, fields, by_name = find_dates(sample.fields, sample.sources)
    years, paths = sorted(date[:4] for date in dates if date), sorted(set(sample.sources))
    if years:
        origins = [f"the field {' or '.join(fields)}"] if fields else []
        origins += ["the names of files or folders"] if by_name else []
        dated = f"{len(years):,} of {counted(len(dates), 'document')}"
        origin = ", or else ".join(origins)
        yield f"Dates:     {years[0]} to {years[-1]}, for {dated}, from {origin}"
    else:
        yield "Dates:     none. corpus.metadata can take them from a field, a pattern or a table"
    if kinds := Counter(own[DATE_OF] for own in sample.fields if DATE_OF in own):
        told = ", ".join(f"{name} ({count:,})" for name, count in kinds.most_common())
        yield f"           They are the dates of {told}"
    pattern, named = date_pattern(paths)
    if named > LEAST_SHARE_NAMED * len(paths):
        setting = f'corpus.metadata: {{pattern: "{pattern}"}}'
        if by_name:
            yield f"           They need no setting. To name the other parts, extend {setting}"
        else:
            yield f"           {named:,} files have a date in their path. To use it, set {setting}"
    yield from (f"           {doubt}" for doubt in doubts)


def _metadata(sample: CorpusSample) -> Iterator[str]:
    examples: dict[str, str] = {}
    for fields in sample.fields:
        for name, value in fields.items():
            examples.setdefault(name, value)
    shown = [
        f"{name} ({excerpt(value, 25)})"
        for name, value in examples.items()
        if name not in (WORK_KEY, UNIT_KEY)
    ]
    folders = sorted({os.path.basename(os.path.dirname(path)) for path in sample.sources})
    if len(folders) > 1:
        shown.insert(0, f"folder ({', '.join(listed(folders, FOLDERS_SHOWN))})")
    yield f"Metadata:  {', '.join(listed(shown, FIELDS_SHOWN)) or 'none'}"


def _starts(sample: CorpusSample) -> Iterator[str]:
    """Show how a file of each format starts. If there is one format, three files are shown."""
    paths = sorted(sample.starts)
    shown = {*{sample.formats[path]: path for path in reversed(paths)}.values()}
    if len(shown) == 1:
        shown |= {paths[len(paths) // 2], paths[-1]}
    for path in sorted(shown):
        how = ", as word/lemma/tag" if sample.formats[path] == "parsed" else ""
        yield from ("", f"{path} starts{how}:")
        for text in sample.starts[path]:
            first, *rest = textwrap.wrap(text, CHARACTERS_SHOWN, max_lines=2) or [""]
            yield f"  {first} …" if rest else f"  {first}"


def _troubles(sample: CorpusSample) -> Iterator[str]:
    for warning in [*sample.languages.verdict(), *sample.warnings()]:
        yield from ("", warning)
    for faults in alike_faults(sample):
        which = f" at {len(faults):,} files, such as" if len(faults) > 1 else ""
        yield from ("", f"As the config stands, the run would stop{which}:")
        yield from (f"  {line}" for line in min(faults).splitlines())
