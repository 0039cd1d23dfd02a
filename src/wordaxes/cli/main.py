"""Read the command line, and hand it to a command."""

import argparse
import sys
from collections.abc import Sequence

from wordaxes import __version__
from wordaxes.cli.init import write_project
from wordaxes.cli.run import run_workflow
from wordaxes.errors import InputError

_RUN = """\
Run the workflow on the config.yaml of the working directory, using all cores unless told otherwise.
Every other argument goes to Snakemake. These are the usual ones:

  TARGET ...                 make only these, such as results/models/SD-voted300
  --directory DIR, -d DIR    work in DIR
  --cores N, -c N            use N cores
  --dry-run, -n              list the jobs, and run none
  --configfile FILE          take the settings from FILE, or from presets/demo.yaml or paper.yaml
  --profile profiles/slurm   submit the jobs to SLURM
  --sdm conda                run the jobs in conda environments"""


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    given, rest = parser.parse_known_args(arguments)
    if rest and given.command != "run":
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        if given.command == "run":
            run_workflow(rest)
        else:
            print(write_project(given.folder, given.corpus, given.language))
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="wordaxes",
        description="Word vectors whose every dimension is a word.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"wordaxes {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    init = commands.add_parser(
        "init",
        help="start a project for your corpus",
        description="Write DIR/config.yaml for a corpus.",
        allow_abbrev=False,
    )
    init.add_argument("folder", metavar="DIR", help="the folder for the settings and the results")
    init.add_argument(
        "--corpus",
        metavar="PATH",
        nargs="+",
        action="extend",
        required=True,
        help="files, folders or globs, of raw or parsed text",
    )
    init.add_argument(
        "--language", metavar="CODE", default="en", help="such as de or fr (default: en)"
    )
    commands.add_parser(
        "run",
        help="run the workflow",
        usage="wordaxes run [ARGUMENT ...]",
        description=_RUN,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    return parser
