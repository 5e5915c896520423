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
