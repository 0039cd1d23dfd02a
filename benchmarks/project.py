"""A folder in which a benchmark runs the pipeline."""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import yaml
from xopen import xopen

from wordaxes.workflow.settings.resolving import plan_of

DEFAULTS = plan_of({})
WORDAXES = str(Path(sys.executable).with_name("wordaxes"))
THEMES = {"paper": False, "counting": {"matrices": ["SD"]}, "models": ["SD-themes300"]}
_TEACHER = DEFAULTS.teachers["skipgram"]
# gensim's arguments for the peer.
SKIP_GRAM = {name: getattr(_TEACHER, name) for name in ("window", "sample", "epochs")}
SKIP_GRAM |= {"sg": 1, "vector_size": _TEACHER.dimensions, "min_count": 1, "workers": 2}
MATRICES = ["results/matrices/SD.ppmi.npz", "results/matrices/DD.ppmi.npz"]


def rewrite_corpus(
    corpus: Path, folder: Path, change: Callable[[Iterator[str]], Iterator[str]]
) -> Path:
    """A copy of the corpus's files, with each one's lines changed."""
    folder.mkdir(parents=True, exist_ok=True)
    for place, file in enumerate(sorted(corpus.iterdir())):
        with xopen(file, encoding="utf-8") as lines:
            text = "".join(change(lines))
        if text:
            (folder / f"{place:02}.vert").write_text(text, encoding="utf-8")
    return folder


class Project:
    def __init__(self, folder: Path, files: Path, /, **settings: Any) -> None:
        self.folder, self.results = folder, folder / "results"
        folder.mkdir(parents=True, exist_ok=True)
        settings["corpus"] = {"files": [str(files)]} | settings.get("corpus", {})
        (folder / "config.yaml").write_text(yaml.safe_dump(settings))

    def run(self, targets: Sequence[str], cores: int = 2, flags: Sequence[str] = ()) -> str:
        command = [WORDAXES, "run", *targets, "--cores", str(cores), "--verbose", *flags]
        return self.finish(["taskset", "--cpu-list", f"0-{cores - 1}", *command])

    def finish(self, command: Sequence[str | Path]) -> str:
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(done.stderr)
        return done.stdout + done.stderr

    def clear(self) -> None:
        for name in ("results", "logs", ".snakemake"):
            shutil.rmtree(self.folder / name, ignore_errors=True)

    def run_afresh(self, targets: Sequence[str], cores: int = 2, flags: Sequence[str] = ()) -> str:
        self.clear()
        return self.run(targets, cores, flags)

    def used(self, log: str) -> tuple[float, float]:
        """A job's seconds and megabytes."""
        done = re.search(r"Done in (\S+) s, with (\d+) MB", (self.folder / log).read_text())
        return float(done[1]), float(done[2])

    def jobs_table(self, output: str) -> str:
        """By rule, from the jobs' logs and the `output` of the run."""
        jobs: dict[str, list[tuple[float, ...]]] = {}
        for log, declared in dict(
            re.findall(r"(?s)\n +log: (\S+).*?\bmem_mb=(\d+)", output)
        ).items():
            rule = Path(log).parts[1].removesuffix(".log")
            jobs.setdefault(rule, []).append((*self.used(log), float(declared)))
        lines = [
            "| Rule | Jobs | Seconds in all | Most MB | Declared MB |",
            "|---|--:|--:|--:|--:|",
        ]
        for rule, figures in jobs.items():
            seconds, used, declared = zip(*figures, strict=True)
            # Of the job that came closest to its limit.
            cells = (
                len(figures),
                sum(seconds),
                max(used),
                declared[np.divide(used, declared).argmax()],
            )
            lines.append(f"| `{rule}` | {' | '.join(f'{cell:,.0f}' for cell in cells)} |")
        return "\n".join(lines)


def as_raw_text(corpus: Path, folder: Path) -> Path:
    """A parsed corpus's sentences as plain text: a line of JSON for each document."""
    folder.mkdir(parents=True, exist_ok=True)
    for place, file in enumerate(sorted(corpus.iterdir())):
        if (path := folder / f"{place:02}.jsonl").exists():
            continue
        with xopen(file, encoding="utf-8") as lines:
            forms = re.sub(r"\t.*\n|</?s>\n", lambda m: " " * (m[0][0] == "\t"), lines.read())
        texts = (_closed_up(own.partition("\n")[2]) for own in forms.split("<text ")[1:])
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return folder


def _closed_up(tokens: str) -> str:
    """Take out the spaces that a tokeniser put in, and end a paragraph after five sentences."""
    text = re.sub(r" (?=[,.;:!?%)\]] |'s |n't )", "", tokens.replace("</text>\n", ""))
    text = text.replace("( ", "(").replace(" - ", "-").replace("$ ", "$")
    sentences = re.split(r"(?<=[a-z]{3}\.) (?=[A-Z])", text.strip())
    return "\n\n".join(" ".join(sentences[at : at + 5]) for at in range(0, len(sentences), 5))
