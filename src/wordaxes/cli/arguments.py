"""The commands that are no question, and the arguments that commands share."""

import re
from argparse import Action, ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Callable

from wordaxes.corpus.vocabulary.words import CLASSES
from wordaxes.evaluation.adaptation.names import GRADIENT, METHODS

USUAL_TOP = 10
_MODEL = "a model's name or folder"
_ANY_VECTORS = f"{_MODEL}, or a word2vec or GloVe file"
_RUN = """\
Run the workflow on the config.yaml of the working directory, using all cores unless told otherwise.
Every other argument goes to Snakemake. These are the usual ones:

  TARGET ...                 make only these, such as results/models/SD-voted300
  --directory DIR, -d DIR    work in DIR
  --cores N, -c N            use N cores
  --dry-run, -n              list the jobs, and run none
  --verbose                  show Snakemake's own output, in place of the progress by stage
  --configfile FILE          take the settings from FILE, or from presets/demo.yaml or paper.yaml
  --profile profiles/slurm   submit the jobs to SLURM
  --sdm conda                run the jobs in conda environments"""


def add_commands(command: Callable[[str, str], ArgumentParser]) -> None:
    """`command` adds one by its name and purpose, and gives its parser."""
    add = command("init", "Write DIR/config.yaml for your corpus.").add_argument
    add("folder", metavar="DIR", help="the folder for the settings and the results")
    texts = "files, folders or globs, of raw or parsed text"
    add("--corpus", metavar="PATH", nargs="+", action="extend", required=True, help=texts)
    add("--language", metavar="CODE", help="such as de (default: as the texts show)")

    run = command("run", "Run the workflow.")
    run.usage, run.description = "wordaxes run [ARGUMENT ...]", _RUN
    run.formatter_class = RawDescriptionHelpFormatter

    add = command("clean", "Say which working files are not needed, and delete them.").add_argument
    add("--directory", "-d", metavar="DIR", default=".", help="the project's folder")
    add("--yes", "-y", action="store_true", help="delete them without asking")
    add("--dry-run", "-n", action="store_true", help="only say what would be freed")

    add = command("serve", "Open a project in the browser, or start one.").add_argument
    add("--directory", "-d", metavar="DIR", help="the project's folder")
    add("--port", metavar="N", type=whole, default=8750, help="or 0 for any (default: 8750)")
    add("--host", default="127.0.0.1", help="where to listen (default: on this machine alone)")
    add("--name", action="append", default=[], help="a further host name to answer to")
    add("--no-browser", action="store_true", help="only print the address")

    add = command("ask", "Give the answer of any page, by its address.").add_argument
    add("address", metavar="ADDRESS", help="such as '/map?word=tax'")
    add("--directory", "-d", metavar="DIR", help="the project's folder (default: the present one)")
    add("--json", action="store_true", help="print the answer as JSON")
    add("--out", metavar="FILE", help="write its table as .csv or .tsv, or all as .json")

    add = with_model(command("transform", "Give each text a value on each axis."))
    add("files", metavar="FILE", nargs="+", help="plain text")
    add("--encoding", default="auto", help="the files' (default: auto)")
    add("--out", metavar="FILE", help="write the table as .csv, .tsv or .json")

    parser = command("evaluate", "Score models on rated word pairs, and test their differences.")
    add = with_model(parser, f"{_ANY_VECTORS}; repeat it to compare", "append", has_top=False)
    add("pairs", metavar="PAIRS", nargs="+", help="files of rated pairs")
    add("--out", metavar="FILE", help="write the scores as .csv or .tsv, or all as .json")
    _add_pair_options(add)

    add = with_model(command("export", "Write a model for other programs."), has_top=False)
    add("--out", metavar="FILE", required=True, help=".bin, .txt, .vec, .csv, .parquet or .html")

    add = with_model(command("adapt", "Scale the dimensions to fit rated pairs."), _ANY_VECTORS)
    add("--train", metavar="PAIRS", required=True, help="the pairs to fit")
    add("--test", metavar="PAIRS", help="to judge by (default: a third of --train)")
    add("--method", type=_method, choices=METHODS, default=GRADIENT, help="(default: gradient)")
    add("--out", metavar="PATH", required=True, help=".bin, .txt or .vec, or for a model, a folder")
    add("--seed", metavar="N", type=whole, default=1, help="(default: 1)")
    setting = "change one of the config's settings under adapt, such as evaluations=2000"
    add("--set", metavar="NAME=VALUE", action="append", default=[], help=setting)
    _add_pair_options(add)


def with_model(
    parser: ArgumentParser, model: str = _MODEL, action: str = "store", has_top: bool = True
) -> Callable[..., Action]:
    """Add what every command that reads a model takes, and give the way to add more."""
    add = parser.add_argument
    add("--model", action=action, help=f"{model} (needed only where the project has a choice)")
    add("--directory", "-d", metavar="DIR", help="the project's folder (default: the present one)")
    if has_top:
        add("--top", metavar="N", type=_top, help=f"how many, or all (default: {USUAL_TOP})")
    add("--json", action="store_true", help="print the answer as JSON")
    return add


def top_of(typed: int | str | None, usual: int | None = USUAL_TOP) -> int | None:
    if typed is None:
        return usual
    return None if typed == "all" else int(typed)


def whole(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text} is not a whole number")
    return int(text)


def _add_pair_options(add: Callable[..., Action]) -> None:
    add("--pos", type=str.lower, choices=CLASSES, help="the class of untagged words")
    add("--encoding", default="auto", help="the pair files' (default: auto)")


def _method(text: str) -> str:
    """A method's first word is enough."""
    typed = re.sub(r"[_ ]", "-", text.lower())
    return next((method for method in METHODS if method.split("-")[0] == typed), typed)


def _top(text: str) -> int | str:
    if text.lower() != "all" and not text.isdecimal():
        raise ArgumentTypeError(f"{text} is neither a whole number nor all")
    return text.lower()
