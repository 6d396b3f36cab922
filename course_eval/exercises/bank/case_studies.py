"""The cases. No id or title says what a case hides.

The analyses import what they need, since other questions are judged where there is no pandas.
"""

from functools import partial
from typing import Any

from course_eval.exercises.bank import case_tables
from course_eval.exercises.case_study import Analysis, CaseStudy
from course_eval.exercises.question import Mistake

Found = tuple[float, float]


def _compared(
    rows: Any, a: Any = None, b: Any = None, *, score: str = "accuracy", beta: int = 0, **how: Any
) -> Found:
    from course_eval import comparison, metrics

    metric = partial(metrics.f_score, beta=beta) if beta else getattr(metrics, score)
    columns = {"a": rows.A if a is None else a, "b": rows.B if b is None else b}
    result = comparison.compare(metric, gold=rows.gold, **columns, **how)
    return result.difference.estimate, result.test.pvalue


def _by(**how: Any) -> Analysis:
    return partial(_compared, **how)


def _in_month(month: str) -> Analysis:
    return lambda table: _compared(table[table.month == month])


def _accuracies(table: Any, letter: str) -> Any:
    return table.filter(regex=f"^{letter}").eq(table.gold, axis=0).mean()


def _unpaired(table: Any) -> Found:
    from course_eval.significance import z_test_two_proportions

    a, b, n = (table.gold == table.A).mean(), (table.gold == table.B).mean(), len(table)
    return a - b, z_test_two_proportions(p1=a, n1=n, p2=b, n2=n).pvalue


def _best_prompt(tests: int) -> Analysis:
    """For the smallest p-value, Holm's correction is Bonferroni's."""

    def analysis(table: Any) -> Found:
        lead, p = _compared(table, table[_accuracies(table, "A").idxmax()])
        return lead, min(1, tests * p)

    return analysis


def _all_runs(table: Any) -> Found:
    from course_eval._engine.runs import Runs

    return _compared(table, *(Runs(table.filter(regex=f"^{x}")) for x in "AB"))


def _first_runs(table: Any) -> Found:
    return _compared(table, table.A1, table.B1)


def _best_runs(table: Any) -> Found:
    return _compared(table, *(table[_accuracies(table, x).idxmax()] for x in "AB"))


def _by_scores_of_runs(table: Any) -> Found:
    from course_eval.significance import t_test

    a, b = (_accuracies(table, x) for x in "AB")
    return a.mean() - b.mean(), t_test(a, b).pvalue


def _stacked(table: Any) -> Found:
    a, b = (table.filter(regex=f"^{x}").to_numpy() for x in "AB")
    return _compared(table.iloc[table.index.repeat(a.shape[1])], a.ravel(), b.ravel())


def _code(*lines: str) -> str:
    return "\n".join(["\n\n```python", *lines, "```"])


_FOUND = "lead, p = result.difference.estimate, result.test.pvalue"
_PLAIN = "result = ce.compare(ce.accuracy, gold=table.gold, a=table.A, b=table.B)\n" + _FOUND
_THE_SCORE = "What does the story say about the cost of errors? That decides the score."

QUESTIONS = [
    CaseStudy(
        id="case-shop",
        title="The shop",
        needs="computer",
        draw=case_tables.reviews,
        text="A shop sorts its reviews into good and bad with system {old}, and is offered system "
        "{new}. Every error costs the same. Both have labelled a new sample of reviews, and "
        "`customer` says who wrote each. Which system will be better on future reviews?",
        answer=[_compared],
        mistakes=[
            Mistake(
                "not-paired",
                _unpaired,
                "You may have treated the two scores as separate samples. Both systems labelled "
                "the same reviews, and a paired test uses that.",
                summary="Used an unpaired test on a shared test set",
            ),
        ],
        hints=[_THE_SCORE, "Does any customer occur twice? Try `table.customer.nunique()`."],
        solution="Nothing is hidden here. Each review has its own writer, so the unit is the "
        "review. Errors cost the same, so the score is accuracy, and McNemar's test fits."
        + _code(_PLAIN),
    ),
    CaseStudy(
        id="case-phone-line",
        title="The phone line",
        needs="computer",
        draw=case_tables.speakers,
        text="A bank's phone line must tell what each caller wants, and every error costs the "
        "same. Volunteers recorded test requests, and `speaker` says who spoke. Which system "
        "will be better for the bank's customers?",
        answer=[lambda table: _compared(table, groups=table.speaker)],
        mistakes=[
            Mistake(
                "groups-ignored",
                _compared,
                "**The hazard: items that come in groups.** You may have counted each request as "
                "independent. How many people spoke, and does one system suit them all?",
                summary="Missed that the items come in groups",
            ),
        ],
        hints=[
            "The customers are not these volunteers. What would be new in a second study?",
            "Count the speakers, and find A's lead for each. Lesson 16 has the method.",
        ],
        solution="A few people spoke all the requests, and each system suits some voices. The "
        "customers are new people, so the unit is the speaker."
        + _code(
            "result = ce.compare(",
            "    ce.accuracy, gold=table.gold, a=table.A, b=table.B, groups=table.speaker",
            ")",
            _FOUND,
        ),
    ),
    CaseStudy(
        id="case-payments",
        title="The payments",
        needs="computer",
        draw=case_tables.fraud,
        text="Two systems flag card payments as fraud. The fraud team cares equally about two "
        "things: how much of the fraud is caught, and how many of the alarms are real. The test "
        "payments come from different cards. Which system is better for this team?",
        answer=[_by(positive="fraud", beta=1)],
        mistakes=[
            Mistake(
                "rare-class-drowned",
                _compared,
                "**The hazard: a rare class.** You may have compared accuracies. What accuracy "
                "would a system get by never raising an alarm?",
                summary="Missed that the class that matters is rare",
            ),
            Mistake(
                "wrong-positive-class",
                _by(positive="ok", beta=1),
                "You may have scored the class `ok`. Which class is the team looking for?",
                summary="Scored the common class",
            ),
            Mistake(
                "classes-averaged",
                _by(score="f_score", average="macro"),
                "You may have averaged over both classes. The team asks about only one.",
                summary="Averaged over the classes where one matters",
            ),
        ],
        hints=[
            "Look at `table.gold.value_counts()`. The team's two things each have a name.",
            "They are recall and precision, and one score gives them equal weight.",
        ],
        solution="Fraud is rare, so accuracy favours the system that seldom raises an alarm. The "
        "team described recall and precision with equal weight, which is the F1 of fraud."
        + _code(
            "result = ce.compare(",
            '    ce.f_score, gold=table.gold, a=table.A, b=table.B, positive="fraud"',
            ")",
            _FOUND,
        ),
    ),
    CaseStudy(
        id="case-prompts",
        title="The prompt",
        needs="computer",
        draw=case_tables.prompts,
        text="System B answers unrelated yes-or-no questions, and every error costs the same. A "
        "colleague ran a language model on the test set with the prompts A1 to A9, and calls "
        "the one with the best score system A. Is A better than B on new questions?",
        answer=[_best_prompt(9), _best_prompt(45)],
        mistakes=[
            Mistake(
                "one-test-of-many",
                _best_prompt(1),
                "**The hazard: many systems.** You may have tested the best prompt as if it were "
                "the only one. How many chances did your colleague have to beat B by luck?",
                summary="Missed that many systems were tried",
            ),
        ],
        hints=[
            "Find the best prompt. Why was that one picked?",
            "Nine prompts are nine tests against B. Lesson 13 has a correction.",
        ],
        solution="The best of nine was picked on this test set, so nine tests were made. The "
        "p-value needs Holm's correction, and the lead itself is likely to be too high."
        + _code(
            "results = [",
            "    ce.compare(ce.accuracy, gold=table.gold, a=table[prompt], b=table.B)",
            '    for prompt in table.filter(like="A")',
            "]",
            "adjusted = ce.holm([each.test.pvalue for each in results])",
            "leads = [each.difference.estimate for each in results]",
            "lead, p = max(zip(leads, adjusted))",
        ),
    ),
    CaseStudy(
        id="case-scans",
        title="The factory",
        needs="computer",
        draw=case_tables.scans,
        text="A factory photographs each part to find those that are cracked. Its engineers judge "
        "a system by the F-score in which recall has four times the weight of precision. Each "
        "test photograph is of a different part. Which system is better by their measure?",
        answer=[_by(positive="cracked", beta=2)],
        mistakes=[
            Mistake(
                name,
                analysis,
                f"You may have compared {score}. In F-beta, recall has β² times the weight.",
                summary=f"Compared {score} and not F2",
            )
            for name, score, analysis in [
                ("f1-for-f2", "F1", _by(positive="cracked", beta=1)),
                ("f4-for-f2", "F4", _by(positive="cracked", beta=4)),
                ("accuracy-for-f2", "accuracy", _compared),
                ("recall-for-f2", "recall alone", _by(score="recall", positive="cracked")),
            ]
        ],
        hints=[
            "Which class is positive, and what is β? Lesson 05 has the score.",
            "`ce.compare` takes any function of the counts, such as one that you write.",
        ],
        solution="Nothing is hidden here. The parts are independent, and the engineers have "
        "named the score: β² is 4, so it is F2, with `cracked` as the positive class."
        + _code(
            "def f2(counts):",
            "    return ce.f_score(counts, beta=2)",
            "",
            'result = ce.compare(f2, gold=table.gold, a=table.A, b=table.B, positive="cracked")',
            _FOUND,
        ),
    ),
    CaseStudy(
        id="case-help-desk",
        title="The help desk",
        needs="computer",
        draw=case_tables.tickets,
        text="A help desk sends each message to one of three teams. System {old} is a classifier, "
        "and system {new} a language model. Every message that does not reach the right team "
        "costs the same. The test messages are from different people. Which system is better?",
        answer=[lambda table: _compared(table.fillna("none"))],
        mistakes=[
            Mistake(
                "failures-dropped",
                lambda table: _compared(table.dropna()),
                "**The hazard: answers that are no label.** You may have left out the rows where "
                "{new} gave none. Did those messages reach the right team?",
                summary="Left out the items that a system failed to answer",
            ),
        ],
        hints=[
            "Look at `table.{new}.value_counts(dropna=False)`.",
            "`table.fillna` puts a word of your choice in every empty place.",
        ],
        solution="System {new} often gives no label. Those messages reach no team, so they are "
        "errors, and leaving them out would reward it for failing."
        + _code('table = table.fillna("no answer")', _PLAIN),
    ),
    CaseStudy(
        id="case-paper",
        title="The paper",
        needs="computer",
        draw=case_tables.networks,
        text="A paper compares two ways, A and B, to train a network that tells whether two "
        "sentences mean the same. Each way was used four times, which gave the networks A1 to B4. "
        "The test pairs are unrelated, and every error costs the same. Which way is better?",
        answer=[_all_runs, _by_scores_of_runs],
        mistakes=[
            *(
                Mistake(
                    name,
                    analysis,
                    f"**The hazard: seeds.** You may have {what}. Somebody who follows the paper "
                    "gets a new run. How much do the runs of one way differ?",
                    summary=f"Missed that runs vary, and {what}",
                )
                for name, what, analysis in [
                    ("one-run", "compared one run of each", _first_runs),
                    ("best-runs", "compared the best run of each", _best_runs),
                    ("runs-stacked", "put the runs together as items", _stacked),
                ]
            )
        ],
        hints=[
            "Find all eight accuracies. Is the claim about two networks, or two ways to train?",
            "The lead is a difference of two means over runs. Lesson 16 has the test.",
        ],
        solution="The claim is about ways of training, so the test must allow for the luck of "
        "the runs as well as that of the items."
        + _code(
            "a = ce.Runs([table.A1, table.A2, table.A3, table.A4])",
            "b = ce.Runs([table.B1, table.B2, table.B3, table.B4])",
            "result = ce.compare(ce.accuracy, gold=table.gold, a=a, b=b)",
            _FOUND,
        ),
    ),
    CaseStudy(
        id="case-newspaper",
        title="The newspaper",
        needs="computer",
        draw=case_tables.rules,
        text="A newspaper sorts names into people, places and firms with system {old}, and every "
        "error costs the same. In March a colleague labelled a sample of unrelated names, and "
        "improved the rules of system {new} until few of them were wrong. In April she labelled "
        "another sample, and ran both systems on everything. Which will be better in May?",
        answer=[_in_month("April")],
        mistakes=[
            Mistake(
                name,
                analysis,
                f"**The hazard: tuning on the test set.** You may have scored {rows}. Which of "
                "them were new to system {new}?",
                summary=f"Missed the tuning on test items, and scored {rows}",
            )
            for name, rows, analysis in [
                ("tuned-items-kept", "all the names", _by(score="accuracy")),
                ("tuned-items-only", "March's names", _in_month("March")),
            ]
        ],
        hints=[
            "Which rows had your colleague seen when she wrote the rules?",
            "Compare the accuracy of {new} in the two months. Lesson 01 explains the gap.",
        ],
        solution="The rules were fitted to March's names, which makes those training data. Only "
        "April's names test them." + _code('table = table[table.month == "April"]', _PLAIN),
    ),
]
