"""Ranks, seeds, the AUC and a judge's score keep their promises, as docs/statistics.md says."""

from math import sqrt

import pytest
from pytest import approx

from scripts.simulate_promises import PROMISES, rates
from tests.significance.test_error_rates import stated

ROWS = [(table, row) for table, promise in PROMISES.items() for row in promise.rows]
REPEATED = {"ranks": 20, "seeds": 60, "auc": 300, "judge": 300}


@pytest.mark.parametrize(("table", "row"), ROWS)
def test_the_manual_keeps_the_promise(table, row):
    assert stated(row)[0] >= PROMISES[table].least
    assert table != "seeds" or stated(row)[1] <= 0.06


@pytest.mark.slow
@pytest.mark.parametrize(("table", "row"), ROWS)
def test_the_first_runs_have_the_rates_in_the_manual(table, row):
    runs = REPEATED[table]
    expected = [approx(x, abs=3 * sqrt(max(x * (1 - x), 1 / runs) / runs)) for x in stated(row)]
    assert rates(PROMISES[table].rows[row], runs) == expected
