"""Time the server's views beside their commands: `python benchmarks/serving.py PROJECT`.

No word is asked for twice, so no answer comes from the server's memory. Then eight clients ask at
once, and each answer is checked against the library's.
"""

import html
import re
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from urllib.parse import urlencode
from urllib.request import urlopen

import numpy as np

import wordaxes
from wordaxes.workflow.project import Project

from project import WORDAXES
from timing import HEADER, row, side_by_side

WORDS, CLIENTS, WORDS_EACH = 15, 8, 10


def fetch(site: str, view: str, **arguments: str) -> str:
    with urlopen(site.replace("?", f"{view}?{urlencode(arguments)}&")) as answer:
        return answer.read().decode()


def numbers(page: str, table: str) -> list[str]:
    section = re.search(rf'(?s)<section id="{table}">.*?</section>', page)[0]
    cells = re.findall(r'(?s)<td class="number.*?</td>', section)
    return [html.unescape(re.sub(r"<.*?>", "", cell)) for cell in cells]


def time_views(site: str, folder: str, model: wordaxes.Model, words: list[str]) -> None:
    times: dict[str, list[list[float]]] = {}
    for word in words:
        axis = model.explain(word).axis[0]
        works = {
            "A word's axes and neighbours, against `explain` alone": (
                partial(fetch, site, "word", word=word),
                ["explain", "--top", "25", word],
            ),
            "The sentences of its strongest value, against `evidence`": (
                partial(fetch, site, "evidence", word=word, axis=axis),
                ["evidence", "--top", "25", word, axis],
            ),
            "Its concordance, against `concordance`": (
                partial(fetch, site, "concordance", word=word),
                ["concordance", "--top", "25", word],
            ),
        }
        for name, (view, query) in works.items():
            command = [WORDAXES, *query, "--model", folder]
            run = partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)
            times.setdefault(name, []).append(side_by_side(view, run, repeats=1, warm=False))
    print(HEADER)
    for name, pairs in times.items():
        worst = max(ours / theirs for ours, theirs in pairs)
        medians = map(statistics.median, zip(*pairs, strict=True))
        print(row(name, *medians), f"at worst {worst:.2f} of the time")


def check_clients(site: str, model: wordaxes.Model, words: list[str]) -> None:
    def ask(word: str) -> list[list[str]]:
        page = fetch(site, "word", word=word)
        lines = fetch(site, "evidence", word=word, axis=axes[word])
        return [numbers(page, "axes"), numbers(page, "neighbours"), numbers(lines, "sentences")]

    def right(word: str) -> list[list[str]]:
        return [
            [f"{each:.2f}" for each in model.explain(word, top=25).value],
            [f"{each:.3f}" for each in model.neighbours(word, 25).similarity],
            [f"{each:.2f}" for each in model.evidence(word, axes[word], 25).sentences.weight],
        ]

    axes, started = {word: model.explain(word).axis[0] for word in words}, time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        answers = list(pool.map(ask, words))
    seconds = time.perf_counter() - started
    sound = sum(answer == right(word) for word, answer in zip(words, answers, strict=True))
    print(f"{CLIENTS} clients: {sound} of {len(words)} words are right, in {seconds:.1f} s")


if __name__ == "__main__":
    first = str(next(iter(Project(sys.argv[1]).models().values())))
    asked = wordaxes.load(first)
    # The most frequent word has the most sentences to find.
    drawn = np.random.default_rng(0).permutation(asked.words[1:5000]).tolist()
    serve = [WORDAXES, "serve", "--directory", sys.argv[1], "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            time_views(address, first, asked, [*drawn[: WORDS - 1], asked.words[0]])
            check_clients(address, asked, drawn[WORDS : WORDS + CLIENTS * WORDS_EACH])
        finally:
            server.terminate()
