"""How text becomes a model of themes, in one function that reads from top to bottom.

The workflow calls these same stages, each as a job, so that it can spread them over many machines
and redo only what is stale. It also has what is left out here: a background, subsets, the leaving
out of copies, kept themes and other kinds of axes. A test holds the two models equal.
"""

from collections.abc import Sequence
from pathlib import Path

from wordaxes.corpus.indexing.build import index_shards, join_index
from wordaxes.corpus.indexing.listed import indexed_in
from wordaxes.corpus.parsing.label import label_parses
from wordaxes.corpus.parsing.parse import parse_chunk
from wordaxes.corpus.text.split import split_text
from wordaxes.corpus.text.store import TEXT, SplitText, read_stored
from wordaxes.corpus.text.survey import survey_files
from wordaxes.corpus.tokens.shards import list_shards
from wordaxes.corpus.vocabulary.choose import choose_vocabulary
from wordaxes.corpus.vocabulary.contexts import find_keep_and_drop
from wordaxes.corpus.vocabulary.settle import settle_words
from wordaxes.corpus.vocabulary.tally import tally_words
from wordaxes.vectors.counting.nearness import Nearness
from wordaxes.vectors.counting.share import count_shared
from wordaxes.vectors.kinds.materials import Materials
from wordaxes.vectors.kinds.steps import choose_axes, pool_words
from wordaxes.vectors.models.build import build_model
from wordaxes.vectors.models.storage import ModelContents
from wordaxes.vectors.teachers.svd import count_pairs, factor_counts
from wordaxes.workflow.settings.plan import Plan


def text_to_model(
    files: Sequence[str], plan: Plan, parser_model: str, scratch: Path
) -> ModelContents:
    """Make the plan's first model from raw text. What is too large to hold goes into `scratch`."""
    text, index_folder = scratch / "text", scratch / "index"
    for folder in (text, index_folder):
        folder.mkdir(parents=True)

    # 1. Read the files as documents, and cut those into chunks.
    survey = survey_files(files, plan.reading, encodings={})
    split_text(survey, str(text), plan.reading, plan.parser.shard_characters, parsed=[])
    split = SplitText.open(str(text))

    # 2. Parse each chunk, and store its tokens in shards, with their documents' ids and fields.
    for batch in split.batches:
        labels = [read_stored(text / file) for file in batch.files]
        chunks = [read_stored(text / TEXT.format(split.chunks[file])) for file in batch.files]
        parses = [
            parse_chunk(c, plan.parser.name, plan.parser.language, parser_model) for c in chunks
        ]
        label_parses(parses, labels, str(scratch / batch.name), plan.corpus.shard_tokens, chunks)
    shards = list_shards(*(str(scratch / batch.name) for batch in split.batches))

    # 3. Mend the lemmas, count the words, and choose the targets: those that get a vector.
    tags, words = plan.corpus.tags, plan.vocabulary
    corrections = settle_words(shards, tags, [], words.lemmas, None, plan.parser.language)[0]
    tally = tally_words(shards, tags, words.phrases, corrections=corrections)
    lists = words.exclude, words.include, words.phrases
    targets = choose_vocabulary([tally], words.targets, words.min_count, *lists, corrections)

    # 4. Index where each target stands. All counting, and every later search, goes through that.
    index_shards(shards, targets, str(index_folder), tags, words.phrases, corrections=corrections)
    wording = {"tags": tags, "phrases": words.phrases}
    joined = join_index([str(index_folder)], targets, wording, str(scratch), corrections)
    index = indexed_in([str(index_folder)])

    # 5. Make the teacher: dense vectors, which say which words are alike, but not why.
    name = plan.model_names[0]
    taught = plan.teachers[plan.teacher_of(name.kind)]
    pairs = count_pairs(index, targets, taught.window, plan.counting.decay)
    teacher = factor_counts([pairs], targets, taught.dimensions).centred

    # 6. Find the themes among the teacher's vectors, and add the user's own.
    chosen = find_keep_and_drop(targets, plan.axes.keep, plan.axes.dropped_words, plan.axes.define)
    model = Materials(name, plan.settings_of(name.kind), targets=targets, teacher=teacher)
    model = model.renamed(name, keep_and_drop=chosen, edits=plan.axes.edits.before_renaming())
    pools = pool_words(model)

    # 7. Count how often each target stands near each theme's members.
    near = Nearness(name.matrix, plan.counting.reach(name.matrix), plan.counting.decay)
    sums = count_shared(index, targets, pools, near, dict(teacher))
    model = model.renamed(name, pools=pools, **sums._asdict())

    # 8. Weight the themes, and discount what neighbouring ones have in common.
    model = model.renamed(name, learned=choose_axes(model))

    # 9. Turn the counts into values, by PPMI, and give the themes the user's names.
    size = {"tokens": sum(tally["count"].to_pylist())}
    return build_model(model, size, *joined, near, ".", settings={}, rename=plan.axes.rename)
