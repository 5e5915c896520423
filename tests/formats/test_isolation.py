"""Jobs in a child process."""

import os
import re
import time
from functools import partial

import pytest

from anahori import MazeError
from anahori.model.errors import whole_number
from anahori.system.isolation import run_apart


def test_what_a_job_prints_goes_to_standard_error(capfd):
    assert run_apart(partial(print, "hello"), 60, "job") is None
    assert capfd.readouterr() == ("", "hello\n")


def test_an_error_keeps_its_template():
    with pytest.raises(MazeError) as refusal:
        run_apart(partial(whole_number, 0, "size", 1, 9), 60, "job")
    assert refusal.value.message.values == ("size", 1, 9, 0)


@pytest.mark.parametrize("job", [partial(os._exit, 0), input])
def test_a_job_that_ends_python(job):
    with pytest.raises(MazeError, match="job ended Python"):
        run_apart(job, 60, "job")


def test_only_a_responsive_job_outlives_its_seconds():
    assert run_apart(partial(time.sleep, 2.5), 2, "job") is None
    with pytest.raises(MazeError, match="still running"):
        run_apart(partial(re.match, "(a+)+b", "a" * 99), 0.5, "job")
