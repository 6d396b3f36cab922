"""A review as the inside of an HTML form. Each button names an action of `Review`."""

import html
from string import ascii_lowercase

from course_eval.exercises.feedback import box
from course_eval.exercises.markup import markdown_html
from course_eval.exercises.number import Number
from course_eval.exercises.task import help_html
from course_eval.exercises.variant import Variant


def question(variant: Variant, heading: str, typed: str, reply: str, result: str) -> str:
    """The question, what was ``typed`` and the ``reply``. Help comes only with a ``result``."""
    if result:
        rest = markdown_html(result) + help_html(variant)
        other = _button("next", "Next")
    else:
        rest, other = "", _button("give_up", "I don’t know")
    return box(
        _part("question", markdown_html(f"{heading}\n\n{variant.body}"))
        + _fields(variant, typed)
        + _part("reply", reply)
        + f'{rest}<p><button value="check">Check</button>{other}</p>'
    )


def ending(text: str, more: str) -> str:
    """The Markdown, above a button with the words ``more``, if there are any."""
    return box(_part("question", markdown_html(text)) + (more and _button("more", more)))


def _fields(variant: Variant, typed: str) -> str:
    if isinstance(variant.question, Number):
        return (
            f"<p><label><em>{variant.question.instruction}</em> "
            f'<input type="text" name="answer" value="{html.escape(typed)}" required '
            'pattern=".*[^ .].*" autocomplete="off"></label></p>'
        )
    return "".join(
        f'<label class="option"><input type="radio" name="answer" value="{letter}" required'
        f"{' checked' if letter == typed else ''}>"
        f"<div>{markdown_html(f'**({letter})** {text}')}</div></label>"
        for letter, text in zip(ascii_lowercase, variant.shown.options, strict=False)
    )


def _part(name: str, content: str) -> str:
    """A part to which the script can move the focus."""
    return f'<div tabindex="-1" class="{name}">{content}</div>'


def _button(action: str, words: str) -> str:
    return f'<button value="{action}" formnovalidate>{words}</button>'
