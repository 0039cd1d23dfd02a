"""What a forked process runs. It imports nothing of wordaxes, which a test may give a copy of."""

import os
import sys
from pathlib import Path


def snakemake(arguments, environment, output):
    from snakemake.cli import main

    os.chdir(Path(__file__).parent.parent)
    os.environ.clear()
    os.environ.update(environment)
    sys.path[:0] = filter(None, environment.get("PYTHONPATH", "").split(os.pathsep))
    file = os.open(output, os.O_WRONLY | os.O_APPEND)
    os.dup2(file, 1)
    os.dup2(file, 2)
    main(arguments)
