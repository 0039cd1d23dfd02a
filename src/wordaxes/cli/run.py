"""`wordaxes run`: Snakemake, on the workflow that came with the package."""

import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from wordaxes.errors import InputError

PACKAGE = Path(__file__).parent.parent
# A wheel holds the workflow. An editable install finds it at the top of the checkout.
ROOT = PACKAGE / "packaged" if (PACKAGE / "packaged").is_dir() else PACKAGE.parent.parent
_SHIPPED = re.compile(r"(--[\w-]+=)?((?:presets|profiles)/[\w.-]+)/?")
_ELSEWHERE = ("--profile", "--executor", "-e")
# The rest is left to the system and the user.
MEMORY_SHARE = 0.8


def run_workflow(arguments: Sequence[str]) -> None:
    """Become Snakemake, so that signals and the exit status are its own."""
    command = snakemake_command(arguments)
    os.execv(command[0], command)


def snakemake_command(arguments: Sequence[str]) -> list[str]:
    def has(*flags: str) -> bool:
        return any(_value(arguments, flag) is not None for flag in flags)

    folder = Path(_value(arguments, "--directory") or _value(arguments, "-d") or ".")
    settled = has("--configfile", "--configfiles", "--config", "-C", "--version")
    if not settled and not (folder / "config.yaml").exists():
        raise InputError(
            f"{folder.resolve()} has no config.yaml.\n"
            "Start with `wordaxes init DIR --corpus PATH`, "
            "or try `wordaxes run --configfile presets/demo.yaml`."
        )
    ours = []
    if not has(*_ELSEWHERE) and "SNAKEMAKE_PROFILE" not in os.environ:
        if not has("--cores", "-c", "--jobs", "-j"):
            ours += ["--cores", "all"]
        if not has("--resources", "--res"):
            memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
            ours += ["--resources", f"mem_mb={int(MEMORY_SHARE * memory / 1e6)}"]
    # Last of ours comes a flag of one value, so that a target after it is not taken for another.
    ours += ["--snakefile", str(ROOT / "Snakefile")]
    return [sys.executable, "-P", "-m", "snakemake", *ours, *map(_shipped, arguments)]


def _value(arguments: Sequence[str], flag: str) -> str | None:
    """What follows a flag, in any of the ways to write it, or None if it is absent."""
    joined = flag + "=" * flag.startswith("--")
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if argument == flag:
            return following
        if argument.startswith(joined):
            return argument.removeprefix(joined)
    return None


def _shipped(argument: str) -> str:
    """`presets/demo.yaml` and `profiles/slurm` are the package's, unless the user has their own."""
    found = _SHIPPED.fullmatch(argument)
    if found and not os.path.exists(found[2]) and (ROOT / found[2]).exists():
        return f"{found[1] or ''}{ROOT / found[2]}"
    return argument
