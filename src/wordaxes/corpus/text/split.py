"""Split raw files into chunks of text, and write each with its passages' labels."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from wordaxes.corpus.settings import Reading
from wordaxes.corpus.text.chunks import characters_in, name_of, pack
from wordaxes.corpus.text.language_tally import LanguageCheck
from wordaxes.corpus.text.passages import passages_from
from wordaxes.corpus.text.remarks import LeftOut
from wordaxes.corpus.text.reuse import note_reuse, tell_of_new_text
from wordaxes.corpus.text.sampling import Sampler
from wordaxes.corpus.text.store import LABELS, LEFT_OUT, TEXT, SplitText, write_stored
from wordaxes.corpus.text.survey import CHARACTERS_PER_TOKEN, Survey, no_text
from wordaxes.corpus.tokens.batches import Batch, cut_into_runs, digest, unpacked_size

# With no size set, there are about this many chunks, if that keeps them within these sizes. A
# smaller one would spend its time loading the parser, and a larger one would lose much to a kill.
CHUNKS, SMALLEST, LARGEST = 200, 500_000, 10_000_000
# The characters in a chunk of a quick run's sample.
SAMPLED = 700_000


def split_text(
    survey: Survey,
    text: str,
    reading: Reading,
    size: int | None,
    parsed: Sequence[str],
    parses: str = "",
    earlier: Sequence[str] = (),
    sample_tokens: int = 0,
) -> None:
    """Fill the folder `text`. `parsed` names the chunks that have a parse.

    `parses` is the parser's folder, and the `earlier` folders may have the text of the last run.
    """
    size = size or min(max(sum(map(unpacked_size, survey.raw)) // CHUNKS, SMALLEST), LARGEST)
    names, labels, sampler = [], [], Sampler(sample_tokens * CHARACTERS_PER_TOKEN)
    with open(Path(text, LEFT_OUT), "w", encoding="utf-8") as file:
        left_out, languages = LeftOut(file), LanguageCheck(reading)
        for passages in pack(passages_from(survey, reading, left_out, languages), parsed, size):
            name, lines = name_of(passages), "".join(passage.label for passage in passages)
            names.append(name)
            for passage in passages if sample_tokens else ():
                sampler.offer(passage)
            labels.append(LABELS.format(digest([name, lines])))
            write_stored(Path(text, TEXT.format(name)), "\n\n".join(p.text for p in passages))
            write_stored(Path(text, labels[-1]), lines)
    warnings = [*languages.verdict(), *left_out.warnings()]
    if not names and not survey.parsed:
        raise no_text(survey, next(iter(survey.raw)))
    batches = list(_batches(names, labels, reading.shard_tokens))
    chunks = dict(zip(labels, names, strict=True))
    sample = []
    for passages in pack(sampler.passages(), parsed, SAMPLED):
        sample.append(name_of(passages))
        write_stored(Path(text, TEXT.format(sample[-1])), "\n\n".join(p.text for p in passages))
    SplitText(batches, chunks, warnings, sample, languages.own or "", languages.foreign).save(text)
    if parses:
        reused = note_reuse(text, sample or names, parses, earlier)
        if not sample:
            tell_of_new_text(text, chunks, reused)


def _batches(names: Sequence[str], labels: list[str], shard_tokens: int) -> Iterator[Batch]:
    tokens = [characters_in(name) // CHARACTERS_PER_TOKEN for name in names]
    taken: set[str] = set()
    for run in cut_into_runs(names, tokens, shard_tokens):
        name = digest(labels[run])
        # A long document that repeats itself can give the same batch twice.
        while name in taken:
            name = digest([name])
        taken.add(name)
        yield Batch(name, labels[run], sum(tokens[run]))
