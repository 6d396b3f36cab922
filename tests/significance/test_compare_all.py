"""Several systems in one table, against statsmodels."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

import course_eval as ce


def systems(seed, **skills):
    rng = np.random.RandomState(seed)
    gold = rng.randint(3, size=300)
    return gold, {
        name: np.where(rng.random_sample(300) < skill, gold, rng.randint(3, size=300))
        for name, skill in skills.items()
    }


@pytest.mark.parametrize("seed", range(5))
def test_every_pair_gets_mcnemar_and_holm(seed):
    gold, answers = systems(seed, rule=0.5, bert=0.75, llm=0.7, svm=0.62)
    result = ce.compare_all(ce.accuracy, gold=gold, systems=answers, resamples=200)
    table = result.to_frame()
    pairs = [pd.crosstab(answers[a] == gold, answers[b] == gold) for a, b in table.index]
    expected = [mcnemar(pair).pvalue for pair in pairs]
    assert len(table) == 6 and (table["difference"] >= 0).all()
    assert table["p"].tolist() == approx(expected)
    assert table["Holm p"].tolist() == approx(multipletests(expected, method="holm")[1])
    assert list(result.scores) == sorted(answers, key=lambda x: -np.mean(answers[x] == gold))
    for name in answers:
        wins = table.query("first == @name and `Holm p` < 0.05")
        assert (f"{name} scores significantly above" in result.sentence) == (len(wins) > 0)


@pytest.mark.parametrize("method", ["jackknife", "percentile"])
def test_a_pair_has_the_numbers_of_compare(method):
    gold, answers = systems(0, low=0.5, high=0.8, middle=0.6)
    how = {"average": "macro", "groups": np.arange(300) // 10, "resamples": 300, "seed": 4}
    how["method"] = method
    table = ce.compare_all(ce.f_score, gold=gold, systems=pd.DataFrame(answers), **how).to_frame()
    two = ce.compare(ce.f_score, gold=gold, a=answers["high"], b=answers["middle"], **how)
    expected = [two.difference.low, two.difference.high, two.test.pvalue]
    assert table.loc[("high", "middle"), ["low", "high", "p"]].tolist() == expected


def test_the_fewest_errors_come_first():
    gold, answers = systems(0, low=0.3, high=0.9, middle=0.6)
    result = ce.compare_all(lambda c: (c.fp + c.fn) / c.n, gold=gold, systems=answers, positive=1)
    assert list(result.scores) == ["high", "middle", "low"]
    assert "high scores significantly below middle and low" in result.sentence
    assert "lower is better" in result.sentence


@pytest.mark.filterwarnings("ignore:a percentile interval")
def test_too_few_shuffles_for_so_many_pairs_are_refused():
    gold = [0, 1] * 30
    answers = {"best": gold, **{f"worse {i}": [0, 0, 1, 1] * 15 for i in range(3)}}
    how = {"gold": gold, "systems": answers, "average": "macro", "method": "percentile"}
    with pytest.raises(ValueError, match="resamples=600"):
        ce.compare_all(ce.f_score, **how, resamples=99)
    result = ce.compare_all(ce.f_score, **how, resamples=600)
    assert "best scores significantly" in result.sentence


def test_an_error_names_the_system():
    gold, answers = systems(0, whole=0.5, short=0.5)
    answers["short"] = answers["short"][1:]
    with pytest.raises(ValueError, match="short"):
        ce.compare_all(ce.accuracy, gold=gold, systems=answers)


@pytest.mark.parametrize("count", [1, 2001])
def test_too_few_or_too_many_systems(count):
    with pytest.raises(ValueError, match="2 to 2,000"):
        ce.compare_all(ce.accuracy, gold=[0, 1], systems={f"s{i}": [0, 1] for i in range(count)})
