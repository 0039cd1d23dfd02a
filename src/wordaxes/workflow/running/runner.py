"""The process that `train` starts. It runs the workflow, and leaves word of a failure in a file."""

import os
import sys

from wordaxes.errors import InputError
from wordaxes.textfiles import write_json
from wordaxes.workflow.jobs.workers import WORKERS


def main(outcome: str, folder: str, *arguments: str) -> int:
    os.chdir(folder)
    # A worker makes its own imports meanwhile.
    from wordaxes.workflow.jobs.messages import reports
    from wordaxes.workflow.running.run import run_workflow

    try:
        if run_workflow(arguments, ending=False):
            return 0
        failed = [report for report in reports() if report.get("ERROR")]
        said = dict.fromkeys(message for report in failed for message in report["ERROR"])
        is_bad_input = bool(failed) and all(report["bad_input"] for report in failed)
        write_json(outcome, [is_bad_input, "\n".join(said)])
    except (InputError, OSError) as error:
        write_json(outcome, [isinstance(error, InputError), str(error)])
    return 1


if __name__ == "__main__":
    with WORKERS.warmed_up():
        sys.exit(main(*sys.argv[1:]))
