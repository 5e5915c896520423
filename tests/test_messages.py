"""A message keeps its template and values, also on its way to another process."""

import pickle

import pytest

from anahori import MazeError
from anahori.model.errors import AboutKeys
from anahori.model.messages import AND, Message, listed

CATALOGUE = {"{} and {}": "{0}と{1}", "the start": "スタート", "`a` is {}": "`a`は{0}"}


def in_japanese(message):
    return message.translated(lambda english: CATALOGUE.get(english, english))


@pytest.mark.parametrize(("kind", "key"), [(Message, "`a`"), (AboutKeys, '"a"')])
def test_a_pickled_error_is_translated_but_for_the_users_text(kind, key):
    error = MazeError(kind("`a` is {}", listed([Message("the start"), "the start"], AND)))
    message = pickle.loads(pickle.dumps(error)).message
    assert message == f"{key} is the start and the start"
    assert in_japanese(message) == f"{key}はスタートとthe start"


def test_an_error_about_an_object_that_cannot_be_pickled():
    error = MazeError("{}", Message("{{}} is not {!r}", lambda: 0))
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
