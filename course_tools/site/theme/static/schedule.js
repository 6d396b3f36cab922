// When each question is due for review, and which are asked: schedule.py, with its constants in `rules`.
// A day is text, as in "2026-03-02", which sorts as dates do.
"use strict";

const FIRST_DAY = "0001-01-01";
const order = (a, b) => (a > b) - (a < b);

function dueDay(history, { intervals }) {
  let [due, run] = [FIRST_DAY, 0];
  for (const [day, known] of history) {
    if (known && day < due) continue;
    run = known ? Math.min(run + 1, intervals.length - 1) : 0;
    due = new Date(Date.parse(day) + intervals[run] * 86_400_000).toISOString().slice(0, 10);
  }
  return due;
}

// `historyOf` gives null for a question that was never answered.
function timetable(lessons, historyOf, rules) {
  const found = new Map();
  for (const { lesson, exercises, extras } of lessons) {
    const days = exercises.map(historyOf).filter(Boolean).map((x) => x[0]?.[0] ?? FIRST_DAY).sort();
    const half = Math.floor(exercises.length / 2);
    for (const id of [...exercises, ...extras]) {
      const history = historyOf(id);
      if (found.has(id) || !(history || (extras.includes(id) && days.length > half))) continue;
      const day = dueDay(history ?? [[days[half], true]], rules);
      found.set(id, { id, lesson, day, missed: history?.at(-1)?.[1] === false, asked: history?.length ?? 0 });
    }
  }
  return [...found.values()];
}

function choose(questions, day, rules) {
  const due = questions.filter((x) => x.day <= day).sort((a, b) => b.missed - a.missed || order(a.day, b.day));
  const wanted = due.length ? due : [...questions].sort((a, b) => a.asked - b.asked || order(a.day, b.day));
  const turns = wanted.map(({ id, lesson }, i) => ({
    id,
    turn: wanted.slice(0, i + 1).filter((x) => x.lesson === lesson).length,
  }));
  const spare = ({ turn }) => turn > rules.mostOfALesson;
  const chosen = turns.sort((a, b) => spare(a) - spare(b)).slice(0, rules.questions);
  return chosen.sort((a, b) => a.turn - b.turn).map(({ id }) => id);
}
