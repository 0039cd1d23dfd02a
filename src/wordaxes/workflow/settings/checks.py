"""What a schema can't check: that the settings agree with one another, and that files exist."""

import glob
import io
import os
from importlib.metadata import distribution
from typing import Any

from wordaxes.corpus.metadata.names import fields_in_names
from wordaxes.corpus.tokens.files import find_files
from wordaxes.errors import InputError
from wordaxes.evaluation.pairs import read_pairs
from wordaxes.vectors.kinds.kind import Kind
from wordaxes.vectors.kinds.table import EXAMPLES, parse_model
from wordaxes.workflow.settings.config import DEFAULTS, Config
from wordaxes.workflow.settings.schema import Key, SettingError, dotted

# The start of the names of the demo corpus's batches.
DEMO = "demo-"
AUTO_BENCHMARKS = {"SimLex-999": "simlex999.txt", "WordSim-353": "wordsim353.tsv"}
# What a run keeps in its folder.
RESERVED = ("results", "logs", "resources", DEFAULTS)


def check_agreement(config: Config) -> None:
    bpso, contexts = config["bpso"], config["vocabulary"]["contexts"]
    check_encoding(("corpus", "encoding"), config["corpus"]["encoding"])
    if not any(config["vocabulary"]["targets"].values()):
        message = "vocabulary.targets allows no word.\nRaise one of its quotas."
        raise SettingError(("vocabulary", "targets"), message)
    for place, model in enumerate(config["models"]):
        check_model(("models", place), model, config)
    for section in taught_sections(config):
        if (teacher := config[section]["teacher"]) not in config["teachers"]:
            raise SettingError(
                (section, "teacher"),
                f"{section}.teacher is {teacher}, but there is no such teacher.\n"
                f"Add it under teachers, or use one of these: {', '.join(config['teachers'])}.",
            )
    if config["paper"] and max(bpso["sizes"]) >= contexts:
        raise SettingError(
            ("bpso", "sizes"),
            f"bpso.sizes asks for {max(bpso['sizes']):,} contexts, but vocabulary.contexts gives "
            f"only {contexts:,} to choose from.\nKeep each size below {contexts}, or raise "
            "vocabulary.contexts.",
        )
    if isinstance(bpso["target"], float) and len(bpso["objectives"]) > 1:
        raise SettingError(
            ("bpso", "target"),
            "bpso.target is one number, but each objective has a scale of its own.\n"
            f"Name the one that it is for, as in target: {{OF1: {bpso['target']}}}.",
        )


def taught_sections(config: Config) -> list[str]:
    """The sections of the config whose teachers this run uses. That of the first model is last."""
    names = list(map(parse_model, config["models"]))
    taught = [taught_section(config, name.kind) for name in names if "teacher" in name.needs]
    searched = config["paper"] or not taught or any("ballot" in name.needs for name in names)
    return list(dict.fromkeys([*taught, "bpso"] if searched else taught))[::-1]


def taught_section(config: Config, kind: Kind) -> str:
    return kind.section if "teacher" in config[kind.section] else "bpso"


def corpus_files(config: Config, folder: str = "") -> dict[str, str | None]:
    """Each with the encoding of the last entry that has one for it.

    Relative paths start in `folder`, or else in the working directory.
    """
    corpus, key = config["corpus"], ("corpus", "files")

    def placed(path: str) -> str:
        is_named = os.path.lexists(os.path.join(folder, path))
        start = folder if is_named or not glob.has_magic(path) else glob.escape(folder)
        return path if path.startswith("~") else os.path.join(start, path)

    paths = [
        placed(entry if isinstance(entry, str) else entry["path"]) for entry in corpus["files"]
    ]
    own = [entry for entry in corpus["files"] if not isinstance(entry, str)]
    for entry in own:
        check_encoding((*key, corpus["files"].index(entry), "encoding"), entry["encoding"])
    try:
        if any(os.path.realpath(path) == os.path.realpath(placed("results")) for path in paths):
            raise InputError("results is where the run writes.\nGive the corpus another folder.")
        reserved = [os.path.expanduser(placed(name)) for name in RESERVED]
        reserved += [os.path.expanduser(placed(table)) for table in corpus["metadata"]["table"]]
        named = (
            (file, entry) for entry in own for file in find_files([placed(entry["path"])], reserved)
        )
        encodings = {os.path.realpath(file): entry["encoding"] for file, entry in named}
        files = find_files(paths, reserved)
    except InputError as error:
        advice = f"\n{corpus['source']}" if corpus["source"] else ""
        raise SettingError(key, f"corpus.files: {error}{advice}") from None
    return {file: encodings.get(os.path.realpath(file)) if own else None for file in files}


def metadata(config: Config) -> Config:
    """A fault in a pattern is found before any text is parsed."""
    key, section = ("corpus", "metadata"), config["corpus"]["metadata"]
    check_encoding((*key, "encoding"), section["encoding"])
    try:
        fields_in_names([], section["pattern"])
    except InputError as error:
        raise SettingError((*key, "pattern"), str(error)) from None
    return section | {"table": [existing((*key, "table"), file) for file in section["table"]]}


def gensim_file(name: str) -> str:
    # Found without importing gensim, which would cost every run a second.
    return str(distribution("gensim").locate_file(f"gensim/test/test_data/{name}"))


def check_no_corpus() -> None:
    """A run with no corpus is about to write its report."""
    if not all(batch.startswith(DEMO) for batch in _batches_here()):
        raise InputError(
            f"{os.path.abspath('results')} holds the results of your own corpus, and this run "
            "would replace their report.\nAdd the --configfile that names your corpus, or use "
            "another --directory."
        )


def _batches_here() -> list[str]:
    made = glob.glob("results/shards/*/manifest.json")
    return [os.path.basename(os.path.dirname(path)) for path in made]


def check_demo(config: Config) -> None:
    """The demo corpus is about to be used."""
    batches = _batches_here()
    own = "your own corpus" if not all(batch.startswith(DEMO) for batch in batches) else ""
    if not batches and not config["adapt"]["vectors"] and os.path.exists("results/adapt"):
        own = "an adaptation"
    if own:
        raise InputError(
            f"{os.path.abspath('results')} holds the results of {own}, and this run "
            "would replace them with the demo's.\nAdd the --configfile that names your files. "
            "For the demo, use --configfile presets/demo.yaml, or another --directory."
        )
    if config["parser"]["language"] != "en":
        raise SettingError(
            ("parser", "language"),
            "parser.language is not en, but with no corpus.files the corpus is the English demo.\n"
            "Set corpus.files.",
        )


def teacher_file(config: Config, name: str) -> str:
    return existing(("teachers", name, "file"), config["teachers"][name]["file"])


def benchmarks(config: Config) -> list[dict[str, Any]]:
    """Each is read now, so that a fault in it doesn't wait for the end of the run."""
    listed = config["evaluation"]["benchmarks"]
    if listed == "auto":
        return _auto_benchmarks() if config["parser"]["language"] == "en" else []
    by_name: dict[str, dict[str, Any]] = {}
    for place, entry in enumerate(listed):
        key = ("evaluation", "benchmarks", place)
        if entry["name"] in by_name:
            raise SettingError(key, f"two benchmarks are named {entry['name']}.\nRename one.")
        check_encoding((*key, "encoding"), entry["encoding"])
        file = existing((*key, "file"), entry["file"], entry["source"])
        read_pairs(file, entry["pos"], entry["encoding"])
        by_name[entry["name"]] = {name: entry[name] for name in ("name", "pos", "encoding")}
        by_name[entry["name"]]["file"] = file
    return list(by_name.values())


def _auto_benchmarks() -> list[dict[str, Any]]:
    usual = {"pos": None, "encoding": "utf-8"}
    return [{"name": n, **usual, "file": gensim_file(file)} for n, file in AUTO_BENCHMARKS.items()]


def existing(key: Key, path: str, source: str | None = None) -> str:
    file = os.path.normpath(os.path.expanduser(path))
    if os.path.isfile(file) and os.access(file, os.R_OK):
        return file
    problem = "is no readable file" if os.path.exists(file) else "does not exist"
    advice = source or f"Correct the path. A relative one starts at {os.getcwd()}."
    raise SettingError(key, f"{dotted(key)}: {path} {problem}.\n{advice}")


def check_encoding(key: Key, encoding: str) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except LookupError:
        cause = f"{dotted(key)} is {encoding}, which is no text encoding."
        advice = "Common ones are utf-8, latin-1, cp1252 and utf-16."
        raise SettingError(key, f"{cause}\n{advice}") from None


def check_model(key: Key, model: str, config: Config) -> None:
    matrices, contexts = config["counting"]["matrices"], config["vocabulary"]["contexts"]
    has = f"{dotted(key)} has {model}"
    try:
        name = parse_model(model)
    except ValueError:
        advice = f"A name is SD- or DD- and then its axes, such as {EXAMPLES}."
        raise SettingError(key, f"{has}, which names no model.\n{advice}") from None
    if (matrix := name.matrix) not in matrices:
        advice = "Add the matrix, or remove the model."
        raise SettingError(key, f"{has}, but counting.matrices leaves {matrix} out.\n{advice}")
    if name.size >= contexts and not name.kind.pools:
        cause = f"{has}, but vocabulary.contexts gives only {contexts:,} to choose from."
        raise SettingError(key, f"{cause}\nAsk for fewer, or for {matrix}-full.")
