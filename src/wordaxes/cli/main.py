"""Read the command line, and hand it to a command. Each imports only what it needs."""

import errno
import io
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pkgutil import resolve_name
from typing import Any

from wordaxes import __version__
from wordaxes.analysis.questions.table import QUESTIONS, find_question
from wordaxes.cli.arguments import add_commands
from wordaxes.errors import DISK_ADVICE, InputError
from wordaxes.workflow.jobs.workers import WORKERS


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    _write_utf8()
    parser = make_parser(next(iter(arguments), ""))
    options, rest = parser.parse_known_args(arguments)
    # argparse fills an optional positional too early, when a flag stands between the two words.
    if getattr(options, "other", "") is None and rest and rest[0][:1] != "-":
        options.other = rest.pop(0)
    if rest and options.command != "run":
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        if options.command == "run":
            with WORKERS.warmed_up():
                return 0 if _call("workflow.running.run:run_workflow", rest) else 1
        if text := _run(options):
            encoding = sys.stdout.encoding
            print(text.encode(encoding, "replace").decode(encoding), flush=True)
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would complain again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        is_of_disk = isinstance(error, OSError) and (
            options.command == "run" or error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS)
        )
        print(f"Error: {error}" + (f"\n{DISK_ADVICE}" if is_of_disk else ""), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        if options.command == "run":
            print("\nThe run was stopped. Run it again to go on from there.", file=sys.stderr)
        return 130
    return 0


def make_parser(typed: str) -> ArgumentParser:
    """A parser for the command that was `typed`. Only a list of all commands loads them all."""
    about = "Word vectors whose every dimension is a word. With no command, it opens your projects."
    parser = ArgumentParser(prog="wordaxes", description=about, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"wordaxes {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str) -> ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)

    add_commands(command)
    if typed not in (*commands.choices, "--version", ""):
        is_known = typed in QUESTIONS and "command" in find_question(typed).offered
        for question in map(find_question, [typed] if is_known else QUESTIONS):
            if "command" in question.offered:
                own = command(question.name(), question.purpose)
                _call("cli.questions:add_arguments", own, question)
    return parser


def _write_utf8() -> None:
    """Windows gives a pipe or a file an old code page, in which most scripts would be lost."""
    for stream in (sys.stdout, sys.stderr):
        if (
            isinstance(stream, io.TextIOWrapper)
            and stream.encoding.startswith("cp")
            and "PYTHONIOENCODING" not in os.environ
        ):
            stream.reconfigure(encoding="utf-8")


def _run(options: Namespace) -> str | None:
    if options.command is None:
        return _call("server.launcher:launch")
    if options.command == "init":
        return _call("cli.init:write_project", options.folder, options.corpus, options.language)
    if options.command == "clean":
        return _call("cli.clean:clean", options.directory, options.yes, options.dry_run)
    if options.command == "serve":
        listening = options.host, options.port, options.name
        return _call("server.server:serve", options.directory, *listening, not options.no_browser)
    if options.command in QUESTIONS:
        return _call("cli.questions:ask", find_question(options.command), options)
    module = options.command if options.command in ("adapt", "ask") else "files"
    return _call(f"cli.{module}:{options.command}", options)


def _call(function: str, *arguments: Any) -> Any:
    return resolve_name(f"wordaxes.{function}")(*arguments)
