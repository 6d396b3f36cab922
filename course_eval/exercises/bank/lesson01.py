"""Questions on splitting data."""

from typing import Any

from course_eval.exercises.bank import cases
from course_eval.exercises.bank.mistakes import mistake
from course_eval.exercises.choice import Choice, Option
from course_eval.exercises.dice import Dice
from course_eval.exercises.function import Function
from course_eval.exercises.number import Number
from course_eval.exercises.observe import Case

# Each situation, with the split that it calls for and the reason.
_SITUATIONS = [
    (
        "You have {n} sentences from {few} novels, and the system will be used on novels that it "
        "has never seen",
        "by-group",
        "Sentences of one novel share its names and style, so each novel must stay in one part.",
    ),
    (
        "You have {n} recordings from {few} speakers, and the system must work for new speakers",
        "by-group",
        "Recordings of one speaker sound alike, so each speaker must stay in one part.",
    ),
    (
        "You have {n} distinct reviews, each by a different author, and only {few} "
        "of them are fake",
        "stratified",
        "With so few fakes, a plain shuffle may leave the test part with hardly any.",
    ),
    (
        "You have {n} unrelated support requests, and only {few} of them are emergencies",
        "stratified",
        "With so few emergencies, a plain shuffle may leave the test part with hardly any.",
    ),
    (
        "You have {n} posts from unknown authors, half of them adverts, and many were posted up "
        "to {few} times word for word",
        "without-copies",
        "Copies would land on both sides of any shuffle, and reward memory.",
    ),
]


def _memoriser(dice: Dice) -> dict[str, Any]:
    copies, ham, spam = dice.integer(15, 70), dice.integer(90, 200), dice.integer(50, 140)
    return {"copies": copies, "ham": ham, "spam": spam, "new": ham + spam, "n": copies + ham + spam}


def _situation(dice: Dice) -> dict[str, Any]:
    story, split, reason = dice.pick(_SITUATIONS)
    story = story.format(n=f"{100 * dice.integer(12, 60):,}", few=dice.integer(12, 30))
    return {"story": story, "split": split, "reason": reason}


def _leak_cases(dice: Dice) -> dict[str, Any]:
    texts = ["hi", "win", "lunch?", "thanks", "offer", "call me"]

    def some(size: int) -> list[str]:
        return [dice.pick(texts) for _ in range(size)]

    return {"cases": [(some(n), some(m)) for n, m in [(2, 3), (3, 3), (4, 3), (3, 6), (8, 9)]]}


_LEAK_CASES = [
    (["hi"], ["hi"]),
    (["hi"], ["win"]),
    (["hi", "win", "offer"], ["offer", "thanks", "hi"]),
    (["winner", "call me", "Hi"], ["win", "call", "hi", "call me now"]),
    (["hi", "hi"], ["hi", "hi", "hi"]),
    ([], ["hi"]),
    (["hi"], []),
]


def _texts(dice: Dice, size: int) -> Case:
    texts = [f"note {number}" for number in range(1, size + 3)]
    return tuple(
        cases.fresh([dice.pick(texts) for _ in range(n)]) for n in (dice.integer(1, 2 * size), size)
    )


def count_leaks(train: list[str], test: list[str]) -> int:
    seen = set(train)
    return sum(text in seen for text in test)


QUESTIONS = [
    Choice(
        id="why-hold-out",
        title="Why hold out test data?",
        draw=lambda dice: {"n": 100 * dice.integer(20, 90), "score": dice.decimal(97, 99.9, 1)},
        text="A team trains a classifier on {n:,} emails, runs it on the same emails, and reports "
        "that it gets {score}% right. Why should they have held some emails out?",
        answer="new-data",
        options=[
            Option("new-data", "A system that only stored these emails would do just as well."),
            Option(
                "makes-it-better",
                "A classifier that is trained on fewer emails becomes more accurate.",
                "Holding data out does not improve the classifier; it usually costs a little. "
                "What does it improve?",
            ),
            Option(
                "high-means-bad",
                "A score so high proves that the classifier will fail on new email.",
                "It might do well on new email, or badly. Does this score say which?",
            ),
            Option(
                "test-has-no-labels",
                "A fair test has to use emails for which nobody has gold labels.",
                "Without gold labels nobody could mark the answers. Who must not see them?",
            ),
        ],
        hints=[
            "Picture a system that only looks up stored emails. What would it score here?",
            "If a useless classifier gets the same score, what does the score tell you?",
        ],
        solution="Merely storing the emails would score as well, so {score}% on the training "
        "emails says nothing about new ones. Only emails that the classifier has not seen can "
        "show that.",
    ),
    Number(
        id="memoriser-with-copies",
        title="What the copies are worth",
        draw=_memoriser,
        text="A memoriser repeats the right label for any message that it saw in training, and "
        "says ham to all others. A test set has {n} messages. {copies} are copies of training "
        "messages, and of the rest, {spam} are spam. What share of the test set does it get right?",
        answer=lambda q: (q.copies + q.ham) / q.n,
        mistakes=[
            mistake(
                "only-the-copies",
                lambda q: q.copies / q.n,
                "That counts only the copies. What does it say to a new message, and is that "
                "sometimes right?",
            ),
            mistake(
                "only-the-new",
                lambda q: q.ham / q.new,
                "That is the honest score, on the new messages alone. The question asks what it "
                "gets on the whole test set, copies included.",
            ),
            mistake(
                "copies-forgotten",
                lambda q: q.ham / q.n,
                "You may have counted the new ham only. How does it do on the copies?",
            ),
            mistake(
                "fallback-reversed",
                lambda q: (q.copies + q.spam) / q.n,
                "You may have counted the new spam as right. Which label does a new message get?",
            ),
        ],
        hints=[
            "Sort the test set into three groups: copies, new ham and new spam.",
            "There are {new} new messages, so {ham} new ham. Which groups does it get right?",
        ],
        solution="It gets all {copies} copies right. Of the {new} new messages it gets the {ham} "
        "ham right, and the {spam} spam wrong. The share is ({copies} + {ham}) / {n}.",
    ),
    Function(
        id="write-count-leaks",
        title="Check a split for leaks",
        draw=_leak_cases,
        text="`train` and `test` are lists of texts, and either may hold repeats. Return how many "
        "items of `test` also occur in `train`. Count each repeat in `test`.",
        answer=count_leaks,
        mistakes=[
            mistake(
                "distinct-only",
                lambda train, test: len(set(train) & set(test)),
                "You may be counting distinct texts. If one occurs twice in `test`, "
                "two items leak.",
            ),
            mistake(
                "counted-in-train",
                lambda train, test: count_leaks(test, train),
                "You may be counting items of `train`. Which list should the loop go over?",
            ),
            mistake(
                "counted-the-new",
                lambda train, test: len(test) - count_leaks(train, test),
                "That seems to count the test items that are new. Reverse the condition.",
            ),
            mistake(
                "counted-pairs",
                lambda train, test: sum(train.count(text) for text in test),
                "A test item with two copies in `train` is still one item. Try `text in train`.",
            ),
        ],
        more_mistakes=[
            mistake(
                "matched-by-position",
                lambda train, test: sum(map(str.__eq__, train, test)),
                "You seem to compare the lists position by position. A copy can be anywhere in "
                "`train`.",
            ),
        ],
        more_cases=[cases.designed_and_varied(_LEAK_CASES, _texts)],
        edge=lambda train, test: not train or not test,
        hints=[
            "`text in train` is True when the text occurs there.",
            "Loop over `test`, and add 1 each time that is True.",
        ],
        solution="Go through the test items, and count those that training has seen.",
    ),
    Choice(
        id="which-split",
        title="Choose the split",
        draw=_situation,
        text="{story}. What matters most when you split them?",
        answer=lambda q: q.split,
        options=[
            Option(
                "by-group",
                "Keep items from one source together in one part.",
                "That helps when many items share a known source. Does the story name any?",
            ),
            Option(
                "stratified",
                "Give each part the same share of each label.",
                "That helps when one label is rare. Is that the danger in this story?",
            ),
            Option(
                "without-copies",
                "Remove exact copies before you split.",
                "That helps when whole items repeat. Does the story say that any do?",
            ),
            Option(
                "plain-shuffle",
                "Nothing more than shuffling all the items well.",
                "Picture the test part after a plain shuffle. How might it differ from the new "
                "data that the system will meet?",
            ),
        ],
        hints=[
            "The test part should be new to the system in the way that future data will be, and "
            "hold enough of every label.",
            "Look for one of three dangers: a shared source, a rare label, or repeats.",
        ],
        solution="{reason}",
    ),
    Choice(
        id="features-before-split",
        title="Find the leak",
        draw=lambda dice: {"words": 10 * dice.integer(2, 9), "score": dice.integer(81, 93)},
        text="A team (1) picks the {words} words that best match the labels in all their data, (2) "
        "splits the data, (3) trains on one part with those words, and (4) scores {score}% on the "
        "other. As a check they replace the labels with coin tosses and repeat every step. They "
        "still score well above 50%. What should they change?",
        answer="choose-on-training",
        options=[
            Option("choose-on-training", "Split first, and pick the words on the training part."),
            Option(
                "features-before-split",
                "Nothing, since the classifier was never trained on the test part.",
                "Nothing can predict a coin toss, so something has leaked. Which step looked at "
                "the test part's labels?",
            ),
            Option(
                "stratify",
                "Stratify the split, so that both parts have the same mix of labels.",
                "That steadies a score, but cannot explain predicting coin tosses. Which step "
                "looked at the test part's labels?",
            ),
            Option(
                "choose-on-test",
                "Split first, and pick the words on the test part.",
                "Then the test labels would shape the system even more. Which part may it learn "
                "from?",
            ),
        ],
        hints=[
            "Go through the four steps. Which ones use labels?",
            "Picking words by how well they match the labels is a kind of training.",
        ],
        solution="Step 1 used the labels of the items that later became the test part. Anything "
        "that learns from labels must come after the split, and see the training part only.",
    ),
]
