"""Ranges of ranks and `baseline=`, against `compare` on each pair and statsmodels' Holm."""

from itertools import combinations

import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import f1_score
from statsmodels.stats.multitest import multipletests

import course_eval as ce
from tests.effort import share
from tests.significance.test_compare_all import systems

SETTINGS = [
    (ce.accuracy, {}),
    (ce.f_score, {"average": "macro"}),
    (ce.f_score, {"average": "macro", "groups": np.arange(300) // 10}),
    (lambda c: (c.fp + c.fn) / c.n, {"positive": 1}),
]


def a_class(count):
    return systems(0, **{f"s{i}": skill for i, skill in enumerate(np.linspace(0.2, 0.9, count))})


@pytest.mark.parametrize("seed", range(share(usual=1, all=4)))
@pytest.mark.parametrize(("metric", "how"), SETTINGS)
def test_a_rank_lies_between_those_that_beat_it_and_those_that_it_beats(metric, how, seed):
    gold, answers = systems(seed, a=0.5, b=0.85, c=0.7, d=0.62, e=0.2)
    answers["copy"] = answers["c"]
    if seed % 2:
        answers["runs"] = ce.Runs(list(systems(seed, x=0.8, y=0.78, z=0.83)[1].values()))
        how = {"groups": np.arange(300)} | how  # so that no pair alone would get McNemar's test
    table = ce.compare_all(metric, gold=gold, systems=answers, **how).table()
    pairs = list(combinations(table.index, 2))
    each = [ce.compare(metric, gold=gold, a=answers[a], b=answers[b], **how) for a, b in pairs]
    rejected = multipletests([x.test.pvalue for x in each], method="holm")[0]
    wins = [pair for pair, won in zip(pairs, rejected, strict=True) if won]
    assert 0 < len(wins) < len(pairs)
    assert list(table) == ["score", "low", "high", "best rank", "worst rank"]
    for name, row in table.iterrows():
        own = ce.bootstrap_interval(metric, gold=gold, predicted=answers[name], **how)
        best, worst = (
            1 + sum(b == name for _, b in wins),
            len(table) - sum(a == name for a, _ in wins),
        )
        assert row.tolist() == approx([own.estimate, own.low, own.high, best, worst])


@pytest.mark.parametrize(("metric", "how"), SETTINGS)
def test_identical_systems_could_have_any_rank(metric, how):
    gold, answers = systems(0, only=0.7)
    for column in (answers["only"], gold):
        result = ce.compare_all(metric, gold=gold, systems=dict.fromkeys("abc", column), **how)
        assert result.table()[["best rank", "worst rank"]].to_numpy().tolist() == [[1, 3]] * 3
        assert result.to_frame()["p"].tolist() == [1, 1, 1]


@pytest.mark.parametrize(("metric", "how"), SETTINGS[:2])
def test_a_baseline_corrects_only_for_its_own_tests(metric, how):
    gold, answers = systems(0, low=0.2, rule=0.6, near=0.62, high=0.85, top=0.9)
    result = ce.compare_all(metric, gold=gold, systems=answers, baseline="rule", **how)
    frame = result.to_frame()
    assert set(frame.index) == {(name, "rule") for name in answers if name != "rule"}
    for (name, _), row in frame.iterrows():
        two = ce.compare(metric, gold=gold, a=answers[name], b=answers["rule"], **how)
        gap = two.difference
        assert row.tolist()[:4] == approx([gap.estimate, gap.low, gap.high, two.test.pvalue])
    assert frame["Holm p"].tolist() == approx(multipletests(frame["p"], method="holm")[1])
    assert "4 tests against the baseline" in result.sentence
    assert "score significantly above rule; low scores significantly below rule" in result.sentence
    assert result.table().equals(ce.compare_all(metric, gold=gold, systems=answers, **how).table())


@pytest.mark.parametrize("baseline", ["rul", 0, [0, 1]])
def test_a_baseline_must_be_one_of_the_systems(baseline):
    with pytest.raises(ValueError, match=r"one of the systems \('new', 'rule'\)"):
        ce.compare_all(
            ce.accuracy, gold=[0, 1], systems={"new": [0, 1], "rule": [1, 1]}, baseline=baseline
        )


def test_a_whole_class_gets_ranks_and_a_short_display_but_no_table_of_pairs():
    gold, answers = a_class(count := share(usual=60, all=2000))
    result = ce.compare_all(ce.f_score, gold=gold, systems=answers, average="macro")
    table = result.table()
    expected = [f1_score(gold, answers[name], average="macro") for name in table.index[::20]]
    assert table["score"][::20].tolist() == approx(expected)
    place = np.arange(count) + 1
    assert ((table["best rank"] <= place) & (place <= table["worst rank"])).all()
    assert table["worst rank"].iloc[0] < count / 2 < table["best rank"].iloc[-1]
    assert f"{sum(table['best rank'] == 1)} systems could be in first place" in result.sentence
    assert len(repr(result).splitlines()) < 40
    with pytest.raises(ValueError, match=r"up to 30 systems.*\.table\(\).*baseline="):
        result.to_frame()


def test_a_whole_class_can_be_tested_against_a_baseline():
    gold, answers = a_class(40)
    result = ce.compare_all(ce.accuracy, gold=gold, systems=answers, baseline="s20")
    found = result.to_frame().query("`Holm p` < 0.05")["difference"]
    assert len(result.to_frame()) == 39
    assert f"{sum(found > 0)} systems score significantly above s20" in result.sentence
    assert f"{sum(found < 0)} systems score significantly below s20" in result.sentence


def test_too_much_is_refused_at_once():
    gold, answers = a_class(31)
    with pytest.raises(ValueError, match="Shuffling every pair takes up to 30"):
        ce.compare_all(ce.f_score, gold=gold, systems=answers, average="macro", method="percentile")
    gold = np.zeros(60_000, int)
    with pytest.raises(ValueError, match="limit of 100,000,000 answers"):
        ce.compare_all(ce.accuracy, gold=gold, systems={f"s{i}": gold for i in range(2000)})


def test_among_many_systems_the_faulty_one_is_named():
    gold, answers = a_class(10)
    with pytest.raises(ValueError, match="not 's3', 's3 '"):
        ce.compare_all(ce.accuracy, gold=gold, systems=answers | {"s3 ": gold})
    with pytest.raises(ValueError, match=r"gold has 300 and systems\['short'\] has 299\. Each"):
        ce.compare_all(ce.accuracy, gold=gold, systems=answers | {"short": gold[1:]})
    with pytest.raises(ValueError, match=r"undefined.*'silent'"):
        ce.compare_all(ce.precision, gold=gold, systems=answers | {"silent": 0 * gold}, positive=1)
