"""The pages before the puzzles: the title, the copyright and how to play."""

from collections.abc import Iterable, Sequence

from ..generators import generate
from ..model.cell_maze import AnyMaze, CellMaze
from ..render.drawing import Figure
from ..render.pages import Pages
from .figures import PUZZLE, for_print, solved, unsolved, walls_of
from .layout import fitting_unit, text_size
from .options import BookOptions
from .paper import SMALLEST_TEXT, Size
from .wrapping import wrap, wrap_title


class FrontMatter:
    """Each method draws one page within `area`."""

    def __init__(self, pages: Pages, area: Size, options: BookOptions) -> None:
        self._pages, self._area, self._options, self._words = pages, area, options, options.words

    def title_page(self, subtitle: str, maze: AnyMaze) -> None:
        """The title and `subtitle` above a solved maze, and the author below it."""
        (width, height), title = self._area, self._options.text("title")
        measure = self._pages.fonts.width
        lines, size = wrap_title(title, 0.9 * min(width, height), measure)
        if size < SMALLEST_TEXT:
            lines, size = wrap(title, width, SMALLEST_TEXT, measure), SMALLEST_TEXT
        top = self._lines(lines, max(0, 0.16 * height - 0.65 * size * len(lines)), size, 0.5, 1.3)
        small = text_size(5.5, self._area)
        top = self._lines([subtitle], top + small, small, 0.5) + 2 * small
        author = self._wrapped(self._options.text("author"), 1.2 * small)
        bottom = height - 1.8 * small * (len(author) + 0.5)
        self._lines(author, bottom, 1.2 * small, 0.5)
        room = 0.8 * width, bottom - top - 2 * small
        self._figure(solved(maze, PUZZLE), width / 2, top + room[1] / 2, room)

    def copyright_page(self) -> None:
        notice, size = self._options.text("copyright"), text_size(3.6, self._area)
        if not notice.lower().startswith(("©", "(c)", "copyright")):
            notice = f"© {notice}"
        parts = self._options.text("title"), notice, self._words.rights
        lines = [line for part in parts for line in ("", *self._wrapped(part, size))]
        self._lines(lines, self._area[1] - 1.5 * size * (len(lines) + 1), size)

    def instructions(self, mazes: Sequence[AnyMaze], answers_page: int | None) -> None:
        """The rules that these mazes need, and a small maze before and after it is solved."""
        (width, height), words = self._area, self._words
        rules = [*(words.childrens_rules if self._options.is_for_children else words.rules)]
        rules += self._further_rules(mazes)
        if answers_page is not None:
            rules.append(words.answers_rule.format(answers_page))
        zoom = 1.3 if self._options.is_for_children else 1
        size = max(SMALLEST_TEXT, min(4.8 * zoom, zoom * width / 30, height / 46))
        top = self._lines([words.how_to_play], 0, 2 * size) + 2 * size
        for rule in rules:
            top = self._lines(self._wrapped(rule, size), top, size) + 0.7 * size
        example = generate("backtracker", cells=6, ends="border", seed=4)
        room = 0.42 * width, min(0.5 * width, height - top - 3 * size)
        if room[1] > 20:
            for share, figure in (0.24, unsolved(example)), (0.76, solved(example, PUZZLE)):
                self._figure(figure, share * width, top + 2 * size + room[1] / 2, room)

    def _further_rules(self, mazes: Sequence[AnyMaze]) -> list[str]:
        words, plans = self._words, [maze.grid.plan for maze in mazes if isinstance(maze, CellMaze)]
        made_with = {name for maze in mazes if maze.origin for name in maze.origin.options}
        needed = {
            words.marks_rule: self._options.has("mazes"),
            words.weave_rule: any(plan.name == "weave" for plan in plans),
            words.stairs_rule: any(plan.layers > 1 for plan in plans),
            words.picture_rule: "solution_shape" in made_with,
        }
        return [rule for rule, is_needed in needed.items() if is_needed]

    def _wrapped(self, text: str, size: float) -> list[str]:
        return wrap(text, self._area[0], size, self._pages.fonts.width) if text else []

    def _lines(
        self, lines: Iterable[str], top: float, size: float, align: float = 0, leading: float = 1.5
    ) -> float:
        """Set `lines` down from `top`. Returns the last baseline."""
        for line in lines:
            top += leading * size
            self._pages.write(line, align * self._area[0], top, size, align)
        return top

    def _figure(self, figure: Figure, x: float, y: float, room: Size) -> None:
        unit = fitting_unit(room, figure.size)
        figure = walls_of(self._options, 0).applied(figure)
        self._pages.centre(for_print(figure, unit, self._words), x, y, unit)
