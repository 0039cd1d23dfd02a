"""A digest of a stage's code, by which Snakemake sees that the stage is stale."""

import ast
import hashlib
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent.parent
# These shape messages, never results.
IGNORED = {"wordaxes.errors", "wordaxes.progress"}


def fingerprint(module: str) -> str:
    """Of the module and all of wordaxes that it imports, less comments, docstrings and layout."""
    found, waiting = set(), {module}
    while waiting:
        found |= waiting
        waiting = {each for name in waiting for each in _parse(name)[1]} - found - IGNORED
    code = "\n".join(_parse(name)[0] for name in sorted(found))
    return hashlib.sha256(code.encode()).hexdigest()[:16]


def _path(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")


@cache
def _parse(module: str) -> tuple[str, frozenset[str]]:
    tree = ast.parse(_path(module).read_bytes())
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.update([node.module, *(f"{node.module}.{alias.name}" for alias in node.names)])
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = node.body[ast.get_docstring(node) is not None :]
    imports = (name for name in names if name.startswith("wordaxes.") and _path(name).exists())
    # A page's template, script and style lie beside its module, under the same name.
    beside = sorted(_path(module).parent.glob(f"{_path(module).stem}.*"))
    assets = [file.read_text("utf-8") for file in beside if file.suffix in (".css", ".html", ".js")]
    return "\n".join([ast.unparse(tree), *assets]), frozenset(imports)
