"""Read the command line, and hand it to a command."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from wordaxes.cli.arguments import make_parser
from wordaxes.cli.show import as_json, as_text
from wordaxes.errors import DISK_ADVICE, InputError


def main(arguments: Sequence[str] | None = None) -> int:
    parser = make_parser()
    given, rest = parser.parse_known_args(arguments)
    # argparse fills an optional positional too early, when a flag stands between the two words.
    if given.command == "explain" and given.other is None and rest and rest[0][:1] != "-":
        given.other = rest.pop(0)
    if rest and given.command != "run":
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        if given.command == "run":
            return 0 if _module("run").run_workflow(rest) else 1
        if given.command == "init":
            _print(_module("init").write_project(given.folder, given.corpus, given.language))
        elif given.command == "clean":
            _module("clean").clean(given.directory, given.yes, given.dry_run)
        else:
            module = _module("adapt" if given.command == "adapt" else "queries")
            data, lines = getattr(module, given.command)(given)
            _print(as_json(data) if given.json else as_text(lines))
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        advice = f"\n{DISK_ADVICE}" if isinstance(error, OSError) and given.command == "run" else ""
        print(f"Error: {error}{advice}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _module(name: str) -> Any:
    """No query should wait for Snakemake or the compiler to load."""
    return import_module(f"wordaxes.cli.{name}")


def _print(text: str) -> None:
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "replace").decode(encoding), flush=True)
