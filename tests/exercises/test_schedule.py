"""The schedule, against cards in boxes that count down a day at a time."""

import random
from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

import pytest

from course_eval.exercises import schedule
from course_eval.exercises.schedule import LessonPool
from tests.effort import share

START = date(2027, 12, 20)  # the days run over a new year and a leap day


@dataclass
class Card:
    lesson: str
    box: int = 0
    wait: int = 0
    missed: bool = False

    def answer(self, known):
        if not known:
            self.box, self.wait = 0, 1
        elif self.wait <= 0:
            self.box += 1
            self.wait = {1: 3, 2: 7, 3: 21}.get(self.box, 60)
        self.missed = not known

    @property
    def urgency(self):
        return self.missed, -self.wait


def require_most_due(asked, cards):
    """No question is passed over for a less urgent one, except to mix the lessons."""
    due = {id: card for id, card in cards.items() if card.wait <= 0}
    assert len(asked) == len(set(asked)) == min(5, len(due) or len(cards))
    if not due:
        return
    taken = Counter(due[id].lesson for id in asked)
    for left in (card for id, card in due.items() if id not in asked):
        assert taken[left.lesson] >= 2 or max(taken.values()) <= 2
        for card in map(due.get, asked):
            if card.lesson == left.lesson or taken[left.lesson] < 2:
                assert card.urgency >= left.urgency


@pytest.mark.parametrize("seed", range(share(quick=5, usual=30, all=300)))
def test_any_term_of_lessons_and_reviews(seed):
    rng = random.Random(seed)
    pool = {
        name: LessonPool(
            [f"{name}{n}" for n in range(rng.randint(1, 6))],
            [f"{name}-extra{n}" for n in range(rng.randint(0, 2))],
        )
        for name in "abcde"[: rng.randint(1, 5)]
    }
    unanswered = [(name, id) for name, lesson in pool.items() for id in lesson.exercises]
    skill, keenness, cards, histories = rng.random(), rng.random(), {}, {}

    def answer(id):
        known = rng.random() < skill
        cards[id].answer(known)
        histories.setdefault(id, []).append((today, known))

    for today in (START + timedelta(n) for n in range(150)):
        while unanswered and rng.random() < 0.4:
            name, id = unanswered.pop(rng.randrange(min(3, len(unanswered))))
            cards[id] = Card(name)
            answer(id)
            if 2 * sum(x in cards for x in pool[name].exercises) > len(pool[name].exercises):
                for extra in pool[name].extras:
                    cards.setdefault(extra, Card(name, wait=3))
        while rng.random() < 0.6 * keenness:
            questions = schedule.timetable(pool, histories)
            waits = {x.id: (x.day - today).days for x in questions}
            assert waits == {id: card.wait for id, card in cards.items()}
            asked = schedule.choose(questions, today)
            require_most_due(asked, cards)
            for id in asked:
                if id not in histories:
                    cards[id].wait = 0  # an extra's first answer counts, whenever it comes
                answer(id)
        for card in cards.values():
            card.wait -= 1


def test_a_miss_comes_back_before_a_backlog_and_lessons_take_turns():
    pool = {x: LessonPool([f"{x}{n}" for n in range(6)], []) for x in "abc"}
    histories = {id: [(START, True)] for lesson in pool.values() for id in lesson.exercises}
    histories["c5"] += [(START + timedelta(99), False)]
    asked = schedule.choose(schedule.timetable(pool, histories), START + timedelta(100))
    assert asked == ["c5", "a0", "b0", "a1", "b1"]


def test_practising_early_goes_round_all_the_questions():
    pool = {"a": LessonPool(list("0123456789"), [])}
    histories = {id: [(START, True)] for id in pool["a"].exercises}
    for _ in range(2):
        for id in schedule.choose(schedule.timetable(pool, histories), START):
            histories[id].append((START, True))
    assert {(x.asked, x.day) for x in schedule.timetable(pool, histories)} == {
        (2, START + timedelta(3))
    }
