"""The script that a job, or a worker for many, starts as.

It loads wordaxes from where this file lies. A conda environment then needs only the libraries, and
the folder that holds wordaxes can't bring the libraries of another Python along.
"""

import importlib.util
import sys
from pathlib import Path

# A job's own helper processes load this script under the second name.
if __name__ in ("__main__", "__mp_main__"):
    package = Path(__file__).parents[2] / "__init__.py"
    spec = importlib.util.spec_from_file_location("wordaxes", package)
    assert spec
    assert spec.loader
    sys.modules["wordaxes"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["wordaxes"])

if __name__ == "__main__":
    from wordaxes.workflow.jobs.process import main

    sys.exit(main(*sys.argv[1:]))
