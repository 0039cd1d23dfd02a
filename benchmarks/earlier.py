"""Small runs, and renaming a theme, in turn with an earlier commit of this repository.

    python benchmarks/earlier.py COMMIT WORK PARSED PRESIDENTS [--only small raw rename]

PARSED is a folder of .xz files in ukWaC's six columns, and PRESIDENTS one of raw text.
"""

import argparse
import io
import os
import re
import subprocess
import tarfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count, takewhile
from pathlib import Path

import requests

from wordaxes.textfiles import read_json
from wordaxes.workflow.settings.config import ROOT

from project import THEMES, WORDAXES, Project, as_raw_text, rewrite_corpus
from timing import HEADER, row, side_by_side

SMALL_TOKENS = 300_000


class Release:
    """The code in one folder, with a folder for its projects."""

    def __init__(self, code: Path, work: Path) -> None:
        self._environment, self._work = os.environ | {"PYTHONPATH": str(code / "src")}, work

    def project(self, name: str, files: Path, **settings: object) -> Project:
        return Project(self._work / name, files, **THEMES | settings)

    def run_afresh(self, project: Project) -> None:
        project.clear()
        command = [WORDAXES, "run", "--cores", "2"]
        subprocess.run(
            command, cwd=project.folder, env=self._environment, capture_output=True, check=True
        )

    @contextmanager
    def renaming(self, project: Project) -> Iterator[Callable[[], float]]:
        """Yield what renames a theme by the pages, and gives the seconds until they show it."""
        command, numbers = [WORDAXES, "serve", "--port", "0", "--no-browser"], count()
        pipes = {"stdout": subprocess.PIPE, "text": True, "env": self._environment}
        with (
            subprocess.Popen(command, cwd=project.folder, **pipes) as server,
            requests.Session() as browser,
        ):
            said = "".join(takewhile(lambda line: "Ctrl-C" not in line, server.stdout))
            address, browser.trust_env = re.findall(r"http://\S+", said)[-1], False
            site = browser.headers["Origin"] = address.partition("/?")[0]
            browser.get(address)
            themes = f"{site}/axes.csv?go=1"
            axes = read_json(project.results / "models/SD-themes300/model.json")["axes"]

            def rename() -> float:
                label, start = f"Renamed{(number := next(numbers))}", time.perf_counter()
                change = {"action": "rename", "theme": axes[number]["axis"], "label": label}
                browser.post(f"{site}/change", change).raise_for_status()
                if is_shown := label in browser.get(themes).text:
                    seconds = time.perf_counter() - start
                browser.post(f"{site}/run/start")
                if not is_shown:
                    while label not in browser.get(themes).text:
                        time.sleep(0.1)
                    seconds = time.perf_counter() - start
                while "The run has finished" not in browser.get(f"{site}/run").text:
                    time.sleep(0.5)
                return seconds

            try:
                yield rename
            finally:
                server.terminate()


def first_tokens(lines: Iterator[str], numbers: Iterator[int]) -> Iterator[str]:
    """The whole documents that begin before `numbers` has counted the tokens of a small corpus."""
    tokens = next(numbers)
    for line in lines:
        if tokens >= SMALL_TOKENS and line.startswith("<text"):
            return
        tokens = next(numbers) if "\t" in line else tokens
        yield line


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    for name in ("work", "parsed", "presidents"):
        parser.add_argument(name, type=lambda typed: Path(typed).resolve())
    parser.add_argument("--only", nargs="+", default=["small", "raw", "rename", "parsed", "quick"])
    given = parser.parse_args()
    print(HEADER, flush=True)
    export = subprocess.check_output(["git", "-C", ROOT, "archive", given.commit])
    with tarfile.open(fileobj=io.BytesIO(export)) as archive:
        archive.extractall(given.work / "code", filter="data")
    releases = Release(ROOT, given.work / "now"), Release(given.work / "code", given.work / "then")
    small = partial(
        rewrite_corpus, given.parsed, given.work / "small", partial(first_tokens, numbers=count())
    )
    runs = {
        "small": ("300,000 parsed tokens to themes and pages", small, {}),
        "raw": ("The presidents from raw text", lambda: given.presidents, {}),
        "parsed": ("The parsed corpus", lambda: given.parsed, {}),
        "quick": (
            "Its raw text with `quick`",
            partial(as_raw_text, given.parsed, given.work / "text"),
            {"parser": {"quick": True}},
        ),
    }
    for name in given.only:
        if name == "rename":
            seconds = []
            for release in releases:
                with release.renaming(release.project("raw", given.presidents)) as rename:
                    # The first change also stores the themes.
                    seconds.append([rename(), rename()][-1])
            print(row("Renaming a theme of the presidents", *seconds), flush=True)
            continue
        title, files, settings = runs[name]
        corpus, is_small = files(), name == "small"
        works = [partial(own.run_afresh, own.project(name, corpus, **settings)) for own in releases]
        print(
            row(title, *side_by_side(*works, repeats=3 if is_small else 1, warm=is_small)),
            flush=True,
        )
