"""Imports run one way, as docs/design.md says."""

import ast
from importlib.util import resolve_name

import anahori
from support import ROOT

SOURCE = ROOT / "src"
LAYERS = [
    "cli",
    "studio",
    "book",
    "dataset",
    "formats",
    "render",
    "generators",
    "analysis",
    "search",
    "kernels",
]


def imports(path):
    package = ".".join(path.relative_to(SOURCE).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def depth(name):
    return LAYERS.index(name) if name in LAYERS else len(LAYERS)


def test_no_module_imports_from_above_and_only_kernels_import_numba():
    upward = set()
    for path in SOURCE.glob("anahori/**/*.py"):
        home = path.relative_to(SOURCE).parts[1].removesuffix(".py")
        for top, inner, *_ in (f"{name}.".split(".") for name in imports(path)):
            assert top != "numba" or home == "kernels", path
            if top == "anahori" and not home.startswith("__") and depth(inner) < depth(home):
                upward.add((home, inner))
    assert upward == {("maze", "render"), ("route", "render")}  # To display themselves.


def test_every_public_name_loads_and_shadows_no_module():
    assert all(callable(getattr(anahori, name)) for name in anahori.__all__)
    assert not {path.stem for path in (SOURCE / "anahori").iterdir()} & set(anahori.__all__)
