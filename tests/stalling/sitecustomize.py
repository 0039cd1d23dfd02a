"""With this folder on its path, a worker waits as each job of a rule begins, to be killed there."""

import os
import sys
import time


def wait(event, arguments):
    if event == "open" and f"logs/{os.environ['STALLED_RULE']}/" in str(arguments[0]):
        time.sleep(1.5)


if "--serve" in sys.orig_argv:
    sys.addaudithook(wait)
