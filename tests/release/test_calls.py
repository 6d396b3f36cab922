"""Released calls return the numbers that they did, seeded ones included."""

import json
from pathlib import Path

import pytest

from tests.effort import share
from tests.release.calls import results, results_of_units

ROWS = json.loads(Path(__file__).with_name("calls.json").read_bytes())
RELEASED, OF_UNITS = ROWS[:60], ROWS[60:]
SEEDS = range(share(quick=5, usual=10, all=len(RELEASED)))

# The positions in a row that a default call no longer gives, with the reason.
INTERVALS = {i for i in range(18) if i % 3}  # the percentile bootstrap was too narrow
TEST = {18, 19}  # in `compare`, the permutation test separated equal scores too often
STRAYS = {0, 3, 6, 9, 15, 20, 21}  # a macro average counted a stray answer as a class

pytestmark = pytest.mark.filterwarnings("ignore:a percentile interval")


def same(numbers):
    return pytest.approx(numbers, rel=1e-9, abs=1e-12)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_textbook_method_gives_the_numbers_of_the_release(seed):
    assert results(seed, method="percentile") == same(RELEASED[seed])


@pytest.mark.parametrize("seed", range(share(usual=4, all=len(OF_UNITS))))
def test_so_it_does_for_documents_sets_and_spans(seed):
    assert results_of_units(seed, method="percentile") == same(OF_UNITS[seed])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_defaults_change_only_what_was_corrected(seed):
    is_accuracy, has_strays_in_macro = seed % 5 == 2, seed % 4 == 1
    corrected = set(INTERVALS)
    if not is_accuracy:
        corrected |= TEST | STRAYS if has_strays_in_macro else TEST
    pairs = enumerate(zip(results(seed), RELEASED[seed], strict=True))
    assert {i for i, (now, then) in pairs if now != same(then)} <= corrected
