"""Read the command line, and hand it to a command."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from wordaxes.cli.arguments import make_parser
from wordaxes.cli.init import write_project
from wordaxes.cli.run import run_workflow
from wordaxes.cli.show import as_json, as_text
from wordaxes.errors import InputError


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
            run_workflow(rest)
        elif given.command == "init":
            _print(write_project(given.folder, given.corpus, given.language))
        else:
            # Adapting needs the compiler, which no query should wait for.
            module = "adapt" if given.command == "adapt" else "queries"
            data, lines = getattr(import_module(f"wordaxes.cli.{module}"), given.command)(given)
            _print(as_json(data) if given.json else as_text(lines))
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _print(text: str) -> None:
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "replace").decode(encoding), flush=True)
