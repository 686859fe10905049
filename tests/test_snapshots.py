"""Each answer, refusal, reading and JSON object for tests/data is as stored. `make snapshots` stores them anew."""

import re

import pytest
from support.sizes import slow
from support.snapshots import CASE_FILES, cases_in, is_abridged, record, snapshot_of

# The three files of tests/data/fresh here hold plain English, policy English and prose.
QUICK = {"outputs", "refusals", "rulebooks", "traps", "a", "j", "prose"}


@pytest.mark.parametrize(
    "path", [path if path.stem in QUICK else slow(path) for path in CASE_FILES], ids=lambda path: path.stem
)
def test_the_commands_print_what_is_stored(path):
    _, *stored = re.split(r"(?m)^(?=#### )", snapshot_of(path).read_text(encoding="utf-8"))
    for case, transcript in zip(cases_in(path), stored, strict=True):
        assert record(case, is_abridged(path)).splitlines() == transcript.splitlines(), case["id"]
