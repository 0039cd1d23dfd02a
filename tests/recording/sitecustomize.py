"""With this folder on its path, a worker leaves a file for each job, with the functions called."""

import json
import os
import sys
import threading
import uuid
from pathlib import Path
from traceback import walk_stack

FILES, SEEN = [], set()


def record(frame, event, _):
    code, module = frame.f_code, frame.f_globals.get("__name__", "")
    if code.co_name == "run_logged":
        SEEN.clear()
        FILES.append(Path(os.environ["FUNCTIONS_CALLED"], f"{uuid.uuid4()}.jsonl"))
        FILES[-1].write_text(json.dumps(frame.f_locals["job"]) + "\n")
    elif FILES and module.startswith("wordaxes.") and code not in SEEN:
        if any("importlib" in above.f_code.co_filename for above, _ in walk_stack(frame)):
            return
        SEEN.add(code)
        with open(FILES[-1], "a") as lines:
            print(json.dumps([module, code.co_qualname]), file=lines)


if "--serve" in sys.orig_argv:
    threading.settrace(record)
    sys.settrace(record)
