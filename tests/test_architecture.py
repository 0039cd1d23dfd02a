import ast
import re

from corpora import ROOT

PACKAGE = ROOT / "src/wordaxes"
SHARED = {"errors", "progress", "textfiles", "__version__"}


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("wordaxes"):
            yield from (f"{node.module}.{each.name}".split(".")[1] for each in node.names)


def test_imports_run_up_the_table_of_the_architecture_page():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    order = re.findall(r"^\| `(\w+)(?:/|\.py)` \|", page, re.MULTILINE)
    stages = {path.stem for path in PACKAGE.iterdir() if path.suffix in ("", ".py")}
    assert set(order) == stages - SHARED - {"__init__", "__pycache__"}
    for place, stage in enumerate(order):
        for file in [*PACKAGE.glob(f"{stage}/*.py"), *PACKAGE.glob(f"{stage}.py")]:
            assert set(imported_by(file)) <= SHARED | set(order[: place + 1]), file
