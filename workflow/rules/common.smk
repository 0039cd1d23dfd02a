# Check the settings before any job starts, and end a run on its errors or warnings.

import os
import re
import sys
from functools import partial

from snakemake.settings.types import DeploymentMethod

from wordaxes.pipeline.adaptations import Adaptations
from wordaxes.pipeline.config import Settings
from wordaxes.pipeline.logs import RunLogs, exit_on_bad_input, log_to_terminal
from wordaxes.pipeline.needs import growing
from wordaxes.pipeline.step import CALL, make_step
from wordaxes.selection import names

CONDA = DeploymentMethod.CONDA in workflow.deployment_settings.deployment_method
step = partial(make_step, "python" if CONDA else sys.executable)

if workflow.is_main_process:
    log_to_terminal()

with exit_on_bad_input():
    settings = Settings(workflow.basedir, config, workflow.overwrite_configfiles)
config = settings.config

if config["workdir"]:

    workdir: os.path.expanduser(config["workdir"])


with exit_on_bad_input(), settings.locating():
    adapting = Adaptations(settings, workflow.is_main_process)
run_logs = RunLogs()


def one_of(choices):
    return "|".join(map(re.escape, choices)) or "(?!)"


def environment(name):
    return os.path.join(workflow.basedir, "envs", f"{name}.yaml")


wildcard_constraints:
    matrix="SD|DD",
    batch=r"[\w-]+",
    share=r"[\w-]+",
    size=names.COUNT,
    threshold=names.COUNT,
    objective=one_of(names.OBJECTIVES),
    seed=names.SEED,
    axes=names.AXES,
    subset=one_of(config["corpus"]["subsets"]),


onsuccess:
    run_logs.show("WARNING")


onerror:
    run_logs.show("WARNING")
    run_logs.show("ERROR")
