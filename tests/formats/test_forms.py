"""Each form in which people type and save one small maze."""

import json

import pytest

from support import CASES

FORMS = CASES / "forms"
EXPECTED = json.loads((FORMS / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_form(cli, name):
    expected = EXPECTED[name]
    if "refused" in expected:
        status, out, err = cli("solve", FORMS / name)
        assert (status, out) == (2, "")
        assert expected["refused"] in err.splitlines()[-1]
    if "steps" in expected:
        status, out, _ = cli("solve", FORMS / name, "--json", *expected.get("with", ()))
        assert (status, json.loads(out)["steps"]) == (0, expected["steps"])


DOUBTFUL = json.loads((CASES / "doubtful" / "expected.json").read_text())
ANSWERS = {
    "e-beside-g.txt": ["--floor", "E"],
    "arrows.txt": ["--legend", ">=floor,v=floor"],
    "entrance-and-exit.txt": ["--legend", "E=start", "--legend", "X=goal"],
    "ends-beside-the-array.json": ["--start", "2,4", "--goal", "1,0"],
}


@pytest.mark.parametrize("name", DOUBTFUL)
def test_doubtful_text_is_refused_until_it_is_answered(cli, name):
    path = CASES / "doubtful" / name
    assert cli("solve", path)[:2] == (2, "")
    if name in ANSWERS:
        status, out, _ = cli("solve", path, "--json", *ANSWERS[name])
        assert (status, json.loads(out)["steps"]) == (0, DOUBTFUL[name]["steps"])
