"""The English that the studio can show, read from the source, with {} for each value."""

import ast
import re
from functools import cache

from support import ROOT

SOURCE = ROOT / "src" / "anahori"
NOT_IN_THE_STUDIO = (
    *("book/", "cli/", "dataset/", "envs/", "game/", "warming.py"),
    *("search/router", "search/functions/grading/", "render/animation.py", "render/terminal.py"),
    *("model/route.py", "model/rooms.py", "model/waypoints.py", "files/notebook.py"),
    *("studio/server.py", "system/disk.py"),
)
PHRASE_ARGUMENTS = {
    "require_extra": 1,
    "as_position": 1,
    "locate": 1,
    "locate_all": 1,
    "decode_costs": 1,
    "Limits": 0,
    "GaveUp": 0,
    "_finish": 0,
    "ValueError": 0,
}
"""Callables that put one of their arguments into a message, and which one."""


@cache
def modules():
    paths = {path.relative_to(SOURCE).as_posix(): path for path in sorted(SOURCE.rglob("*.py"))}
    return {
        name: list(ast.walk(ast.parse(path.read_text("utf-8"))))
        for name, path in paths.items()
        if not name.startswith(NOT_IN_THE_STUDIO)
    }


def last_name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def literals(node, module):
    """The strings that `node` may stand for: through conditionals, variables and helpers."""
    match node:
        case ast.Constant(value=str()) | ast.JoinedStr():
            return [node]
        case ast.IfExp():
            sources = [node.body, node.orelse]
        case ast.BoolOp():
            sources = node.values
        case ast.Name():
            sources = [
                each.value
                for each in module
                if isinstance(each, ast.Assign) and node.id in map(last_name, each.targets)
                if node not in ast.walk(each)
            ]
        case ast.Call(func=ast.Name(id=name)):
            helpers = (f for f in module if isinstance(f, ast.FunctionDef) and f.name == name)
            inside = [each for f in helpers for each in ast.walk(f)]
            returned = [each.value for each in inside if isinstance(each, ast.Return)]
            sources = [] if node in inside else returned
        case _:
            sources = []
    others = [each for each in module if getattr(each, "value", None) not in sources]
    return [found for source in sources for found in literals(source, others)]


def template(node):
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    text = "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)
    return re.sub(r"(\{\})+", "{}", text)


def calls():
    for name, module in modules().items():
        for node in module:
            if isinstance(node, ast.Call) and node.args:
                yield name, last_name(node.func), node.args


@cache
def said():
    """Each expression that becomes an error or a note: its module, itself, and its strings."""
    speakers = {"MazeError", "note", "warn"}
    classes = [n for module in modules().values() for n in module if isinstance(n, ast.ClassDef)]
    while more := {c.name for c in classes if speakers & set(map(last_name, c.bases))} - speakers:
        speakers |= more
    return [
        (name, args[0], literals(args[0], modules()[name]))
        for name, called, args in calls()
        if called in speakers
    ]


def messages():
    """Each message, and its module."""
    return {template(text): name for name, _, texts in said() for text in texts}


def unread():
    """The expressions whose text cannot be read from the source."""
    return {ast.unparse(node) for _, node, texts in said() if not texts}


def phrases():
    """The English that stands in messages as values."""
    values = [
        (name, part.value)
        for name, _, texts in said()
        for text in texts
        for part in ast.walk(text)
        if isinstance(part, ast.FormattedValue)
    ]
    for name, called, args in calls():
        if len(args) > PHRASE_ARGUMENTS.get(called, len(args)):
            values.append((name, args[PHRASE_ARGUMENTS[called]]))
    texts = {template(text) for name, node in values for text in literals(node, modules()[name])}
    return {text for text in texts if re.search("[a-z]{2}", re.sub("`.*?`", "", text))}


def all_strings():
    nodes = (node for module in modules().values() for node in module)
    strings = (n for n in nodes if isinstance(n, ast.JoinedStr | ast.Constant))
    return {template(n) for n in strings if isinstance(getattr(n, "value", ""), str)}
