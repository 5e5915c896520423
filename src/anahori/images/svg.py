"""Drawing an SVG with resvg, in the child process of `documents.py`.

resvg skips what it does not know, so a wall could vanish. Such a drawing is refused.
"""

import re
from collections import defaultdict
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ..model.errors import MazeError

_EMBEDDED = re.compile(r"#|data:image/(png|jpe?g|gif|webp)[;,]")
_NEVER_WALL = "text", "flowRoot", "metadata"
_DEFINITION = re.compile(r"(?<![^\s;{])(--[\w-]+)\s*:([^;}]*);?")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)")
_NOT_SHOWN = re.compile(
    r"(?s)/\*.*?\*/"
    r"|@media[\s(]+(print|prefers-color-scheme:\s*dark)[\s)]*\{([^{}]*\{[^{}]*\})*\s*\}"
)
_SKIPPED_SILENTLY = re.compile(
    r"non-scaling-stroke"
    r"|(?<![^\s;{])([dxyr]|c[xy]|translate|rotate|scale|(?=[A-Z])(?i:stroke|fill)[\w-]*)\s*:[^;}]*"
    r"|(?<![^}])[^@{}]*+\{[^{}]*+\{"  # A rule within a rule.
)
_WARNING = re.compile(r"^(?:Warning|Error) \(in [^)]*\): (.*)", re.MULTILINE)
_HARMLESS = re.compile(
    r"(?i)font|rendering|interpolation|@(import|charset|namespace)|has an invalid '\w+' value"
)
"""They are about text, smoothing, or a shape without a size, which no browser draws either."""


def draw(data: bytes, side: int) -> tuple[bytes, bool]:
    """A PNG, and whether the drawing links to a picture, which is left out."""
    import resvg_py

    try:
        root = ElementTree.fromstring(data)
        links_to_picture = _remove_links(root)
        _resolve_styles(root)
        if b"<?xml-stylesheet" in data:
            raise _unsupported("xml-stylesheet")
        text = ElementTree.tostring(root, "unicode")
        del root
        png = resvg_py.svg_to_bytes(
            text, width=side, height=side, dpi=96, skip_system_fonts=True, log_information=True
        )
    except MazeError:
        raise
    except (ValueError, LookupError):
        raise MazeError(
            "the {} is damaged, or nested too deeply to be drawn; export it as a PNG", "SVG"
        ) from None
    except ElementTree.ParseError:
        raise MazeError("the SVG is cut short or damaged; save or download it again") from None
    return png, links_to_picture


def check_log(log: str) -> None:
    """Refuse the drawing if resvg printed that it skipped a part."""
    for warning in _WARNING.finditer(log):
        if not _HARMLESS.search(warning[1]):
            raise _unsupported(warning[1].split(". ")[0].rstrip(".\r"))


def _unsupported(part: str) -> MazeError:
    return MazeError(
        "a part of the SVG cannot be drawn as a browser would ({:.100}); export it as a PNG", part
    )


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _remove_links(root: Element) -> bool:
    """Remove the text and the links to other files. Return whether one was to a picture."""
    links_to_picture = False
    for element in root.iter():
        element[:] = [child for child in element if _tag(child) not in _NEVER_WALL]
        for name, target in element.items():
            if name.endswith("href") and not _EMBEDDED.match(target):
                if _tag(element) == "use":
                    raise _unsupported(f"<use> {target!r}")
                del element.attrib[name]
                if _tag(element) == "image":
                    links_to_picture = True
                    element.tag = "desc"
    return links_to_picture


def _resolve_styles(root: Element) -> None:
    """Fill in each CSS variable that has one value throughout. resvg reports any other."""
    sheets = [element for element in root.iter() if _tag(element) == "style"]
    for sheet in sheets:
        sheet.text = _NOT_SHOWN.sub("", sheet.text or "").replace(":root", "svg")
    values = defaultdict(set)
    for element in root.iter():
        css = (element.text or "") if _tag(element) == "style" else element.get("style", "")
        for name, value in _DEFINITION.findall(css):
            values[name].add(value.strip())

    def value_of(found: re.Match[str]) -> str:
        choices = (values[found[1]] | {(found[2] or "").strip()}) - {""}
        return str(choices.pop()) if len(choices) == 1 else found[0]

    def resolved(css: str) -> str:
        css = _VARIABLE.sub(value_of, _DEFINITION.sub("", css))
        if found := _SKIPPED_SILENTLY.search(css):
            raise _unsupported(" ".join(found[0].split()))
        return css

    for sheet in sheets:
        sheet.text = resolved(sheet.text or "")
    for element in root.iter():
        for name, value in element.items():
            if name in ("style", "vector-effect") or "var(" in value:
                element.set(name, resolved(value))
