from course_eval.exercises import Mistake, Number

QUESTIONS = [
    Number(
        id="misses",
        title="Spam worth $5 to $9 <each>",
        draw=lambda dice: {"spam": dice.integer(200, 900), "caught": dice.integer(20, 180)},
        text="Of {spam} spam emails, a filter catches {caught}. "
        "How many false negatives are there?",
        decimals=0,
        answer=lambda q: q.spam - q.caught,
        mistakes=[Mistake("true-positives", lambda q: q.caught, "Those are the ones it caught.")],
        hints=["A false negative is spam that got through."],
        solution="Take the {caught} that were caught from all {spam}.",
    ),
]
