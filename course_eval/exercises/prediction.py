"""A prediction that the student types, and the result beside it."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

from course_eval.exercises.feedback import box
from course_eval.exercises.standing import Guess
from course_eval.text import decimal, escape

_LONGEST = 200


@dataclass(frozen=True, repr=False)
class PredictionNote:
    """Lines of plain text, since the student typed some of it. The website reads ``data``."""

    lines: list[str]
    data: dict[str, str]

    def __repr__(self) -> str:
        return "\n".join(self.lines)

    def _repr_html_(self) -> str:
        return box(f"<p>{'<br>'.join(map(escape, self.lines))}</p>")

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, str], dict[str, Any]]:
        return {}, {"course_eval": self.data}


def typed(guess: object) -> str:
    """A prediction as text, which is empty for a blank.

    >>> typed(0.8), typed(2 / 3), typed(" about  half "), typed(...), typed("...")
    ('0.8', '0.6666667', 'about half', '', '')
    """
    if isinstance(guess, Real) and not isinstance(guess, Integral):
        return f"{float(guess):.7g}"
    text = "" if guess is None or guess is ... else " ".join(str(guess).split())
    return text[:_LONGEST] if text.strip(".…") else ""


def commit(guess: Guess, text: str) -> None:
    """Takes the text as the prediction, unless the result has been shown and there is one."""
    if not (guess.shown and guess.text):
        guess.text, guess.late = text, guess.shown


def receipt(name: str, guess: Guess, text: str) -> PredictionNote:
    """What is said when ``text`` has been typed."""
    if not guess.text:
        lines = ["Replace the ... with a number, or with a few words in quotes, and run the cell."]
    elif text not in ("", guess.text):
        lines = [_yours(guess), "That one stands, since the result has been shown."]
    else:
        lines = [_yours(guess)]
    return PredictionNote(lines, {"predicts": name})


def beside(name: str, guess: Guess, value: object) -> PredictionNote:
    """The prediction and the result. Nothing judges it: a wrong prediction is as useful."""
    data = {"outcome": name, "result": str(value)}
    if isinstance(value, Real) and not isinstance(value, Integral):
        number = float(value)
        data["result"] = f"{number:.2g}" if 0 < abs(number) < 0.01 else decimal(number)
        if 0 <= number <= 1:
            data["percent"] = f"{100 * number:.3g}%"
    also = f", or {data['percent']}" if "percent" in data and _in_percent(guess.text) else ""
    yours = _yours(guess) if guess.text else "You typed no prediction."
    return PredictionNote([yours, f"The result: {data['result']}{also}"], data)


def _yours(guess: Guess) -> str:
    when = ", typed after the result was shown" if guess.late else ""
    return f"Your prediction{when}: {guess.text}"


def _in_percent(text: str) -> bool:
    try:
        return 1 < float(text) <= 100
    except ValueError:
        return "%" in text or "percent" in text.casefold().replace(" ", "")
