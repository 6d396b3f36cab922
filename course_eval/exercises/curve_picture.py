"""Draws the precision-recall curve of a question, on a grid from which its points can be read.

In Markdown the curve is a block fenced as ``precision-recall``, with a line such as "recall 0.2,
precision 0.95" for each point. So it can still be read where only plain text is shown.
"""

import base64
import re

from course_eval.results.display import COLOURS


def _x(recall: float) -> int:
    return round(56 + 400 * recall)


def _y(precision: float) -> int:
    return round(416 - 400 * precision)


def curve_picture(lines: str) -> str:
    """An image tag that holds the whole picture, since a page may not fetch any file."""
    found = re.findall(r"recall (\d\.?\d*), precision (\d\.?\d*)", lines)
    points = [(_x(float(recall)), _y(float(precision))) for recall, precision in found]
    parts = ['<rect width="480" height="464" fill="white"/>']
    for twentieth in range(21):
        value, numbered = twentieth / 20, twentieth % 2 == 0
        grid = f"M{_x(value)} {_y(0)}V{_y(1)}M{_x(0)} {_y(value)}H{_x(1)}"
        parts.append(f'<path d="{grid}" stroke="{"#aaa" if numbered else "#ddd"}"/>')
        if numbered:
            parts.append(f'<text x="{_x(value)}" y="435">{value:.1f}</text>')
            parts.append(f'<text x="38" y="{_y(value) + 5}">{value:.1f}</text>')
    path, colour = " ".join(f"{x},{y}" for x, y in points), COLOURS["tp"]
    parts += [
        '<text x="256" y="457">recall</text>',
        '<text transform="translate(16 216) rotate(-90)">precision</text>',
        f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="1.5"/>',
        *(f'<circle cx="{x}" cy="{y}" r="5" fill="{colour}"/>' for x, y in points),
    ]
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 480 464" font-family="sans-serif" '
        f'font-size="15" text-anchor="middle">{"".join(parts)}</svg>'
    )
    source = f"data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}"
    listed = "; ".join(f"recall {recall}, precision {precision}" for recall, precision in found)
    alt = f"A precision-recall curve through these points: {listed}"
    return f'<img src="{source}" alt="{alt}" width="420" style="max-width:100%">'
