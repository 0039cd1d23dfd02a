"""Whether `compare` finds planted senses: `python benchmarks/planted_senses.py CORPUS RESULTS DIR`.

CORPUS is a folder of six-column vertical files, RESULTS is a finished run on it, and DIR is where
to work. In the later half of the files, nouns drawn at random are respelled as others.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np
from xopen import xopen

import wordaxes

from project import WORDAXES

PAIRS, CONTROLS, TOP, MODEL = 10, 200, 5, "SD-frequent1500"
CONFIG = """\
corpus:
  files: [early, late]
  subsets: {early: {files: early}, late: {files: late}}
"""


def respell(line: str, hosts: dict[str, str]) -> str:
    cells = line.split("\t")
    if len(cells) == 6 and cells[2].startswith("N") and (host := hosts.get(cells[1].lower())):
        cells[:2] = host, host
    return "\t".join(cells)


def plant(corpus: Path, folder: Path, hosts: dict[str, str]) -> None:
    files = sorted(corpus.iterdir())
    for place, file in enumerate(files):
        late = 2 * place >= len(files)
        path = folder / ("late" if late else "early") / f"{place}.vert"
        path.parent.mkdir(parents=True, exist_ok=True)
        with xopen(file, encoding="utf-8") as lines, open(path, "w", encoding="utf-8") as out:
            out.writelines((respell(line, hosts) for line in lines) if late else lines)
    (folder / "config.yaml").write_text(CONFIG)


def main(corpus: Path, results: Path, folder: Path) -> None:
    nouns = [w for w in wordaxes.load(results / "models/SD-vote5").words if w.endswith("-n")]
    drawn = np.random.default_rng(1).choice(nouns[200:2000], 2 * PAIRS + CONTROLS, replace=False)
    donors, hosts, controls = drawn[:PAIRS], drawn[PAIRS : 2 * PAIRS], drawn[2 * PAIRS :]
    plant(corpus, folder, {d[:-2]: h[:-2] for d, h in zip(donors, hosts, strict=True)})
    models = [f"results/subsets/{half}/models/{MODEL}" for half in ("early", "late")]
    run = [WORDAXES, "run", *models, "--quiet", "all"]
    subprocess.run(run, cwd=folder, check=True)

    early, late = (wordaxes.load(folder / each) for each in models)
    for donor, host in zip(donors, hosts, strict=True):
        rose = early.compare(host, late, TOP).query("z > 0")
        own, planted = (dict(early.explain(word, top=None).to_numpy()) for word in (host, donor))
        hits = sum(planted.get(axis, 0) > own.get(axis, 0) for axis in rose.axis)
        print(
            f"{donor} as {host}: {hits} of the top {len(rose)} are the donor's, "
            f"z {rose.z.max():.1f}: {', '.join(rose.axis)}"
        )
    changes = [early.compare(word, late, None) for word in controls]
    marked = np.mean([each.beyond_chance.any() for each in changes])
    peaks = np.percentile([each.z.max() for each in changes], [50, 95])
    print(
        f"Of {CONTROLS} untouched nouns, {marked:.0%} have an axis beyond chance. Their highest z "
        f"has a median of {peaks[0]:.1f}, and a 95th percentile of {peaks[1]:.1f}."
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
