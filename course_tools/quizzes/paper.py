"""The papers and their keys, as pages that a browser prints on A4 or Letter."""

from functools import cache
from html import escape
from pathlib import Path
from string import ascii_lowercase

from course_eval.significance import normal_table, z_table
from course_tools.quizzes.quiz import Pool, Quiz, Typeset

_STYLE = Path(__file__).with_name("paper.css")
_NEEDS = {
    "computer": "<p><i>You need a computer for this question.</i></p>",
    "z-table": "<p><i>The z-table is on the last page.</i></p>",
}


def page(title: str, sheets: list[str]) -> str:
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><title>{title}</title>\n'
        f"<style>\n{_STYLE.read_text(encoding='utf-8')}</style></head>\n"
        f"<body>\n{''.join(sheets)}</body></html>\n"
    )


def paper(quiz: Quiz, position: int) -> str:
    code = quiz.codes[position]
    parts = [
        f"<header><h1>{quiz.name}</h1><b>Paper {code}</b></header>",
        '<p class="who"><span>Name</span><span>Student id</span></p>',
        f"<p>{quiz.size}. Show your working.</p>",
    ]
    for number, pool in enumerate(quiz.pools, start=1):
        parts += [
            f'<section class="{pool.kind}">{_heading(number, pool, code)}',
            _NEEDS.get(pool.needs, ""),
            pool.variants[position].text,
            f"{_room(pool, pool.variants[position])}</section>",
        ]
    if any(pool.needs == "z-table" for pool in quiz.pools):
        heading = f"<h2>The z-table <small>paper {code}</small></h2>"
        parts.append(f'<section class="tables">{heading}{z_tables()}</section>')
    return '<article class="paper">' + "\n".join(filter(None, parts)) + "</article>\n"


def key(quiz: Quiz, position: int) -> str:
    code = quiz.codes[position]
    variants = [pool.variants[position] for pool in quiz.pools]
    listed = (f"<span>Q{n} <b>{v.key}</b></span>" for n, v in enumerate(variants, 1) if v.key)
    parts = [
        f"<header><h1>Key to {quiz.name}</h1><b>Paper {code}</b></header>",
        f'<p class="listed">{" ".join(listed)}</p>',
    ]
    for number, (pool, variant) in enumerate(zip(quiz.pools, variants, strict=True), start=1):
        also = f" Also accept {variant.also_right}." if variant.also_right else ""
        parts += [
            f"<section>{_heading(number, pool, code)}",
            f"<p>Answer: <mark>{variant.key}</mark>{also}</p>" if variant.key else "",
            f"{variant.text}<p><i>Mark by hand.</i></p>" if pool.kind == "written" else "",
            f"{variant.working}{slips(variant)}</section>",
        ]
    return '<article class="key">' + "\n".join(parts) + "</article>\n"


def slips(variant: Typeset) -> str:
    rows = [
        f"<tr>{f'<th>{gives}</th>' if gives else ''}<td>{escape(summary)}</td><td>{why}</td></tr>"
        for gives, summary, why in dict.fromkeys(variant.slips)  # a mistake may have several forms
    ]
    return f'<table class="slips">{"".join(rows)}</table>' if rows else ""


@cache
def z_tables() -> str:
    areas = normal_table()
    rows = [["z", *(f"{column:.2f}" for column in areas.columns)]]
    rows += [[f"{z:.1f}", *(f"{area:.4f}" for area in row)] for z, row in areas.iterrows()]
    critical = [
        [str(name), *(f"{x:.3f}" if name == "z" else f"{x:.4f}" for x in column)]
        for name, column in z_table().items()
    ]
    return (
        "<p>The area under the standard normal curve to the <b>left</b> of z, where z is the row "
        f"plus the column. The area to the left of −z is 1 minus this.</p>{_table(rows)}"
        f"<p>Critical values. For a p-value, use the table above.</p>{_table(critical)}"
    )


def _table(rows: list[list[str]]) -> str:
    lines = ["".join(f"<th>{cell}</th>" for cell in rows[0])]
    lines += [f"<th>{row[0]}</th>" + "".join(f"<td>{x}</td>" for x in row[1:]) for row in rows[1:]]
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def _heading(number: int, pool: Pool, code: str) -> str:
    """With the code, so that a loose sheet can be matched to its key."""
    return f"<h2>{number}. {escape(pool.title)} <small>{pool.worth} · paper {code}</small></h2>"


def _room(pool: Pool, variant: Typeset) -> str:
    if pool.kind == "choice":
        options = zip(ascii_lowercase, variant.answers, strict=False)
        lines = (f'<div class="option"><b>({x})</b><div>{a.value}</div></div>' for x, a in options)
        return f"<p><i>Circle one letter.</i></p>{''.join(lines)}"
    box = f'<p class="answer"><i>{pool.instruction}</i><span></span></p>'
    return '<div class="room"></div>' + (box if pool.kind == "number" else "")
