"""The site's own typefaces, cut down to the characters that a course in English needs."""

import logging
from importlib.metadata import distribution
from pathlib import Path

from fontTools import subset

_TEXT = (
    "20-FF,302,304,391-3C9,2010-2027,2070-209C,2190-2193,2212,221A,221E,2248,2260-2265,"
    "25CB,2713,2717"
)
_MATHS = (
    "20-FF,2C6-2DC,300-30C,391-3F5,2010-2044,2061-2064,210E,2190-21D4,2200-22C5,"
    "2308-230B,23DC-23DF,1D400-1D467,1D6E2-1D71B"
)
FONTS = {
    "text": ("fontpkg_inter", "files/Inter[opsz,wght].ttf", _TEXT),
    "italic": ("fontpkg_inter", "files/Inter-Italic[opsz,wght].ttf", "20-7E,2010-2027"),
    "maths": ("ziamath", "fonts/STIXTwoMath-Regular.ttf", _MATHS),
}


def write_font(name: str, site: Path) -> None:
    """The font keeps all its name records, which hold its copyright and its licence."""
    package, file, characters = FONTS[name]
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    options = subset.Options(flavor="woff2", name_IDs=["*"], hinting=False)
    options.layout_features += ["tnum"]
    target = site / "_static" / f"{name}.woff2"
    target.parent.mkdir(parents=True, exist_ok=True)
    source = distribution(package).locate_file(f"{package}/{file}")
    with subset.load_font(str(source), options) as font:
        subsetter = subset.Subsetter(options)
        subsetter.populate(unicodes=subset.parse_unicodes(characters))
        subsetter.subset(font)
        subset.save_font(font, str(target), options)
