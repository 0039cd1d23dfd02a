import ast
import re
from collections import Counter
from graphlib import TopologicalSorter

import pytest

from wordaxes.vectors.kinds.table import KINDS
from wordaxes.workflow.running.stages import STAGE_OF

from corpora import ROOT

PACKAGE = ROOT / "src/wordaxes"
SHARED = {"arrays", "axes", "errors", "portable", "progress", "textfiles", "__version__"}
RULES = sorted((ROOT / "workflow/rules").glob("*.smk"))


def imported_by(code, package):
    """The parts of wordaxes that the code of a module in `package` imports, in whatever way."""
    names = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            names += [each.name for each in node.names]
        elif isinstance(node, ast.ImportFrom):
            above = ["wordaxes", package][: 3 - node.level] if node.level else []
            names += [".".join(filter(None, [*above, node.module, n.name])) for n in node.names]
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            names += re.findall(r"^wordaxes\.\w+(?=\.)", node.value)
    return {f"{name}.__init__".split(".")[1] for name in names if name.split(".")[0] == "wordaxes"}


@pytest.mark.parametrize(
    "code",
    [
        "import wordaxes.cli",
        "import os, wordaxes.cli.main as main",
        "from wordaxes import cli",
        "from wordaxes.cli.main import main",
        "from .. import cli",
        "from ..cli.main import main",
        "def f():\n    import_module(f'wordaxes.cli.{name}')",
    ],
)
def test_every_way_to_import_is_seen(code):
    assert imported_by(code, "corpus") == {"cli"}


def test_imports_run_up_the_table_of_the_architecture_page():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    order = re.findall(r"^\| `(\w+)(?:/|\.py)` \|", page, re.MULTILINE)
    stages = {path.stem for path in PACKAGE.iterdir() if path.suffix in ("", ".py")}
    assert set(order) == stages - SHARED - {"__init__", "__pycache__"}
    for place, stage in enumerate(order):
        for file in [*PACKAGE.glob(f"{stage}/**/*.py"), *PACKAGE.glob(f"{stage}.py")]:
            # The package itself offers the public names, which the library may not use.
            is_user = stage in ("cli", "sklearn")
            allowed = SHARED | set(order[: place + 1]) | ({"__init__"} if is_user else set())
            assert imported_by(file.read_text(), stage) <= allowed, file


def test_no_name_is_vague_and_no_text_is_multiplied_by_a_boolean():
    faults = []
    for file in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            is_vague = getattr(node, "id", getattr(node, "arg", "")) in ("found", "given", "each")
            is_product = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult)
            factor = ast.unparse(node.right) if is_product else ""
            if is_vague or re.match(r"bool\(|not |(self\.)?(is|has)_|.* [<>=]=? ", factor):
                faults.append(f"{file}, line {node.lineno}")
    assert faults == []


def test_no_two_classes_have_one_name():
    code = "\n".join(file.read_text() for file in PACKAGE.rglob("*.py"))
    names = Counter(re.findall(r"(?m)^class ([A-Z]\w*)", code))
    assert [name for name, count in names.items() if count > 1] == []


def test_no_modules_import_one_another_in_a_circle():
    """An import within a function counts too. One that only types need does not."""
    imports = {}
    for file in PACKAGE.glob("*/**/*.py"):
        code = re.sub(r"(?m)^(if TYPE_CHECKING:)\n(?:    .*\n|\n)*", r"\1 pass\n", file.read_text())
        nodes = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.ImportFrom))
        imports[".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)] = {
            name for n in nodes for name in (n.module, *(f"{n.module}.{a.name}" for a in n.names))
        }
    assert len(list(TopologicalSorter(imports).static_order())) >= len(imports)


def test_the_library_knows_nothing_of_snakemake():
    files = (file for file in PACKAGE.rglob("*.py") if PACKAGE / "workflow" not in file.parents)
    assert [f for f in files if re.search(r"(import|from) snakemake", f.read_text())] == []


def test_no_rule_or_page_names_a_kind_but_the_papers_own():
    names = "|".join(kind.name for kind in KINDS)
    # An adaptation's methods have names like those of kinds.
    own = {"paper.smk", "swarms.html", "adaptation.html"}
    # The server's own pages say `themes` of any axes that have members.
    pages = [*PACKAGE.glob("presentation/**/*.html"), *PACKAGE.rglob("*.js")]
    pages += [
        PACKAGE / f"presentation/reports/{name}.py" for name in ("page", "summary", "comparisons")
    ]
    for file in [ROOT / "Snakefile", *RULES, *pages, PACKAGE / "presentation/exports/explorer.py"]:
        if file.name not in own:
            assert re.findall(rf"\b(?:{names})(?:\b|\d)", file.read_text()) == [], file


def test_every_rule_that_runs_declares_what_a_cluster_needs_and_has_a_stage():
    text = "".join(file.read_text() for file in RULES)
    _, *rules = re.split(r"^ *(?:rule|checkpoint) ", text, flags=re.MULTILINE)
    working = {rule.partition(":")[0]: rule for rule in rules if "shell:" in rule}
    assert set(working) == set(STAGE_OF)
    declared = ("log:", "threads:", "growing(", "conda:")
    assert [name for name, rule in working.items() if not all(k in rule for k in declared)] == []
