"""What a schema can't check: that the settings agree with one another, and that files exist."""

import glob
import os
from dataclasses import replace

from wordaxes.corpus.metadata.names import fields_in_names
from wordaxes.corpus.settings import MetadataSettings
from wordaxes.corpus.tokens import opening
from wordaxes.corpus.tokens.files import find_files
from wordaxes.errors import InputError
from wordaxes.evaluation.pairs import read_pairs
from wordaxes.portable import normal
from wordaxes.vectors.kinds.table import EXAMPLES, parse_model
from wordaxes.workflow.jobs.paths import RESERVED
from wordaxes.workflow.settings.plan import Benchmark, Plan
from wordaxes.workflow.settings.schema import Key, SettingError, dotted

# The start of the names of the demo corpus's batches.
DEMO = "demo-"


def check_agreement(plan: Plan) -> None:
    """Refuse settings that each fit the schema, but not one another."""
    bpso, contexts = plan.bpso, plan.vocabulary.contexts
    if not any(plan.vocabulary.targets.values()):
        message = "vocabulary.targets allows no word.\nRaise one of its quotas."
        raise SettingError(("vocabulary", "targets"), message)
    for place, model in enumerate(plan.models):
        check_model(("models", place), model, plan)
    for section, teacher in plan.teachers_in_use.items():
        if teacher not in plan.teachers:
            raise SettingError(
                (section, "teacher"),
                f"{section}.teacher is {teacher}, but there is no such teacher.\n"
                f"Add it under teachers, or use one of these: {', '.join(plan.teachers)}.",
            )
    if plan.paper and max(bpso.sizes) >= contexts:
        raise SettingError(
            ("bpso", "sizes"),
            f"bpso.sizes asks for {max(bpso.sizes):,} contexts, but vocabulary.contexts gives "
            f"only {contexts:,} to choose from.\nKeep each size below {contexts}, or raise "
            "vocabulary.contexts.",
        )
    if isinstance(bpso.target, float) and len(bpso.objectives) > 1:
        raise SettingError(
            ("bpso", "target"),
            "bpso.target is one number, but each objective has a scale of its own.\n"
            f"Name the one that it is for, as in target: {{OF1: {bpso.target}}}.",
        )


def corpus_files(plan: Plan, folder: str = "") -> dict[str, str | None]:
    """List the corpus's files, each with the encoding of the last entry that has one for it.

    Relative paths start in `folder`, or else in the working directory.
    """
    corpus, key = plan.corpus, ("corpus", "files")

    def placed(path: str) -> str:
        is_named = os.path.lexists(os.path.join(folder, path))
        start = folder if is_named or not glob.has_magic(path) else glob.escape(folder)
        return path if path.startswith("~") else os.path.join(start, path)

    paths = [placed(entry if isinstance(entry, str) else entry.path) for entry in corpus.files]
    encoded = [entry for entry in corpus.files if not isinstance(entry, str)]
    check_encoding(("corpus", "encoding"), corpus.encoding)
    for entry in encoded:
        check_encoding((*key, corpus.files.index(entry), "encoding"), entry.encoding)
    try:
        if any(os.path.realpath(path) == os.path.realpath(placed("results")) for path in paths):
            raise InputError("results is where the run writes.\nGive the corpus another folder.")
        reserved = [os.path.expanduser(placed(n)) for n in [*RESERVED, *corpus.metadata.table]]
        encodings = {
            os.path.realpath(file): entry.encoding
            for entry in encoded
            for file in find_files([placed(entry.path)], reserved)
        }
        files = find_files(paths, reserved)
    except InputError as error:
        advice = f"\n{corpus.source}" if corpus.source else ""
        raise SettingError(key, f"corpus.files: {error}{advice}") from None
    return {file: encodings.get(os.path.realpath(file)) if encoded else None for file in files}


def metadata(plan: Plan) -> MetadataSettings:
    """Check the metadata's settings, so that a fault is found before any text is parsed."""
    key, settings = ("corpus", "metadata"), plan.corpus.metadata
    check_encoding((*key, "encoding"), settings.encoding)
    for table, encoding in settings.encodings.items():
        check_encoding((*key, "encodings", table), encoding)
    try:
        fields_in_names([], settings.pattern)
    except InputError as error:
        raise SettingError((*key, "pattern"), str(error)) from None
    return replace(settings, table=tuple(existing((*key, "table"), f) for f in settings.table))


def check_no_corpus() -> None:
    """Refuse a run with no corpus, if it would replace the report of one that had a corpus."""
    if not all(batch.startswith(DEMO) for batch in _batches_here()):
        raise InputError(
            f"{os.path.abspath('results')} holds the results of your own corpus, and this run "
            "would replace their report.\nAdd the --configfile that names your corpus, or use "
            "another --directory."
        )


def _batches_here() -> list[str]:
    made = glob.glob("results/shards/*/manifest.json")
    return [os.path.basename(os.path.dirname(path)) for path in made]


def check_demo(plan: Plan) -> None:
    """Refuse to use the demo corpus where that would replace a user's results."""
    batches = _batches_here()
    replaced = "your own corpus" if not all(batch.startswith(DEMO) for batch in batches) else ""
    if not batches and not plan.adapt.vectors and os.path.exists("results/adapt"):
        replaced = "an adaptation"
    if replaced:
        raise InputError(
            f"{os.path.abspath('results')} holds the results of {replaced}, and this run "
            "would replace them with the demo's.\nAdd the --configfile that names your files. "
            "For the demo, use --configfile presets/demo.yaml, or another --directory."
        )
    if plan.parser.language != "en":
        raise SettingError(
            ("parser", "language"),
            "parser.language is not en, but with no corpus.files the corpus is the English demo.\n"
            "Set corpus.files.",
        )


def benchmarks(plan: Plan) -> list[Benchmark]:
    """Read each benchmark now, so that a fault in it doesn't wait for the end of the run."""
    by_name: dict[str, Benchmark] = {}
    for place, entry in enumerate(plan.evaluation.benchmarks):
        key = ("evaluation", "benchmarks", place)
        if entry.name in by_name:
            raise SettingError(key, f"two benchmarks are named {entry.name}.\nRename one.")
        check_encoding((*key, "encoding"), entry.encoding)
        file = existing((*key, "file"), entry.file, entry.source)
        read_pairs(file, entry.pos, entry.encoding)
        by_name[entry.name] = replace(entry, file=file, source=None)
    return list(by_name.values())


def existing(key: Key, path: str, source: str | None = None) -> str:
    """Give the path of the file that a setting names, or refuse one that can't be read."""
    file = normal(os.path.expanduser(path))
    if os.path.isfile(file) and os.access(file, os.R_OK):
        return file
    problem = "is no readable file" if os.path.exists(file) else "does not exist"
    advice = source or f"Correct the path. A relative one starts at {os.getcwd()}."
    raise SettingError(key, f"{dotted(key)}: {path} {problem}.\n{advice}")


def check_encoding(key: Key, encoding: str) -> None:
    try:
        opening.check_encoding(dotted(key), encoding)
    except InputError as error:
        raise SettingError(key, str(error)) from None


def check_model(key: Key, model: str, plan: Plan) -> None:
    contexts, has = plan.vocabulary.contexts, f"{dotted(key)} has {model}"
    try:
        name = parse_model(model)
    except ValueError:
        advice = f"A name is SD- or DD- and then its axes, such as {EXAMPLES}."
        raise SettingError(key, f"{has}, which names no model.\n{advice}") from None
    if (matrix := name.matrix) not in plan.counting.matrices:
        advice = "Add the matrix, or remove the model."
        raise SettingError(key, f"{has}, but counting.matrices leaves {matrix} out.\n{advice}")
    if name.size >= contexts and not name.kind.pools:
        cause = f"{has}, but vocabulary.contexts gives only {contexts:,} to choose from."
        raise SettingError(key, f"{cause}\nAsk for fewer, or for {matrix}-full.")
