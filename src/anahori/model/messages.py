"""Text for a user that keeps its template and values, so that a front can translate it."""

import pickle
from collections.abc import Callable, Iterable
from typing import Any, Self

Gettext = Callable[[str], str]


class Message(str):
    """English, made by `template.format(*values)`. The template is a literal, for Babel to find.

    A value that is itself a `Message` is translated too. Any other, such as a user's own text,
    stays as it is.

    >>> message = Message("{} is past {:,}", Message("the width"), 1000)
    >>> print(message)
    the width is past 1,000
    >>> message.translated({"{} is past {:,}": "{1} < {0}", "the width": "幅"}.get)
    '1000 < 幅'
    """

    template: str
    values: tuple[Any, ...]

    def __new__(cls, template: str, *values: Any) -> Self:
        message = super().__new__(cls, cls.filled(template, values))
        message.template, message.values = template, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        try:
            pickle.dumps([each for each in self.values if not isinstance(each, Message)])
        except Exception:  # A value may be any object of the user's. Then only the English travels.
            return Message, (str(self),)
        return type(self), (self.template, *self.values)

    def translated(self, gettext: Gettext) -> str:
        values = tuple(translated(each, gettext) for each in self.values)
        return self.filled(gettext(self.template), values)

    @staticmethod
    def filled(template: str, values: tuple[Any, ...]) -> str:
        return template.format(*values) if values else template


COMMA, AND, OR = Message("{}, {}"), Message("{} and {}"), Message("{} or {}")


def as_message(template: str, *values: Any) -> Message:
    """For a function that takes either a template and its values, or a finished `Message`."""
    return template if isinstance(template, Message) and not values else Message(template, *values)


def translated(value: Any, gettext: Gettext) -> Any:
    return value.translated(gettext) if isinstance(value, Message) else value


def listed(items: Iterable[Any], last: str = COMMA) -> Message:
    """`items` with commas between them. `last` joins the last one on.

    >>> print(listed(["a", "b", "c"]), listed([1, 2, 3], AND), listed("x", OR), sep="; ")
    a, b, c; 1, 2 and 3; x
    """
    parts = list(items)
    if len(parts) < 2:
        return Message("{}", *parts or [""])
    # Halving keeps the nesting shallow, however long the list is.
    split = len(parts) // 2 if last == COMMA else -1
    return Message(str(last), listed(parts[:split]), listed(parts[split:]))
