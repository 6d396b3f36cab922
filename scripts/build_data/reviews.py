"""Models' outputs on product and film reviews. The reviews themselves are not stored.

python -m scripts.build_data.reviews NLTK_CORPORA
"""

import re
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import typer

from scripts.build_data import models, save

PRODUCTS, FILMS, PROMPTED = 2000, 1000, 600
PROMPTS = [
    "Is this review positive or negative? {review}",
    "Review: {review} Is the review positive or negative?",
    "Review: {review} Is the review negative or positive?",
    "Classify this review as positive or negative: {review}",
    "Answer with one word, positive or negative. {review}",
    "What is the sentiment of this review? {review}",
    "Label the sentiment: {review}",
    "A customer wrote: {review} Is the customer positive or negative?",
    "{review} Positive or negative?",
    "Review: {review} How does the reviewer feel?",
]
JUDGES_PROMPT = (
    "Review: {review} A student says that this review is {answer}. Is the student right? "
    "Answer yes or no."
)


def sample(files: dict[str, Path], size: int) -> pd.DataFrame:
    """Distinct reviews at random. The labels alternate, so the first rows are balanced too."""
    rows = [
        (label, line, re.sub(r"</?(Pros|Cons)>", "", text).strip())
        for label, path in files.items()
        for line, text in enumerate(path.read_text(encoding="utf-8").split("\n"), start=1)
    ]
    table = pd.DataFrame(rows, columns=["gold", "line", "text"])
    table = table[(table.text != "") & ~table.text.str.lower().duplicated()]
    table = table.iloc[np.random.RandomState(0).permutation(len(table))]
    table = table.assign(turn=table.groupby("gold").cumcount())
    return table.sort_values(["turn", "gold"]).head(size).drop(columns="turn")


def masked(answer: str, review: str) -> str:
    """The answer, unless two words in a row come from the review."""
    said, source = (set(pairwise(re.findall(r"\w+", text.lower()))) for text in (answer, review))
    return "<repeats the review>" if said & source else answer


def asked(prompt: str, reviews: pd.DataFrame) -> list[str]:
    return [prompt.format(review=text) for text in reviews.text]


def judged(reviews: pd.DataFrame, log_odds: "pd.Series[float]") -> pd.DataFrame:
    """The answers that follow from the log odds of negative, and each judge's verdicts on them."""
    table = reviews[["gold", "line"]].assign(answer=np.where(log_odds > 0, "negative", "positive"))
    prompts = [
        JUDGES_PROMPT.format(review=text, answer=answer)
        for text, answer in zip(reviews.text, table.answer, strict=True)
    ]
    for size, name in models.JUDGES.items():
        yes = np.array(models.language_model_log_odds(prompts, "yes", "no", name)) > 0
        table[f"{size}_judge"] = np.where(yes, "right", "wrong")
    return table


def main(corpora: Path) -> None:
    pros_cons, polarity = corpora / "pros_cons", corpora / "sentence_polarity"
    files = {"negative": "IntegratedCons.txt", "positive": "IntegratedPros.txt"}
    products = sample({label: pros_cons / name for label, name in files.items()}, PRODUCTS)
    films = sample({label: polarity / f"rt-polarity.{label[:3]}" for label in files}, FILMS)

    both = pd.concat([products.assign(topic="products"), films.assign(topic="films")])
    scores = both[["topic", "gold", "line"]].assign(
        distilbert=models.classifier_log_odds(list(both.text)),
        flan_t5=models.language_model_log_odds(asked(PROMPTS[0], both), "negative", "positive"),
    )
    save(scores, "review_scores.csv")
    save(judged(products, scores.flan_t5.head(PRODUCTS)), "judged_answers.csv")

    prompted = products.head(PROMPTED)
    answers = prompted[["gold", "line"]].copy()
    for prompt in PROMPTS:
        written = models.language_model_answers(asked(prompt, prompted))
        answers[prompt] = list(map(masked, written, prompted.text))
    save(answers, "prompt_answers.csv")


if __name__ == "__main__":
    typer.run(main)
