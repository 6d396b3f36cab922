"""The arguments of ``course-eval site``."""

import importlib.util
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

_EXTRA = ("sphinx", "furo", "myst_parser", "fontpkg_inter", "ziamath", "brotli")


def site(
    folder: Annotated[
        Path, Argument(metavar="FOLDER", help="A new or empty folder, or a site built before.")
    ],
    package: Annotated[
        str | None,
        Option(
            metavar="ADDRESS",
            help="Your copy of the package, such as https://github.com/NAME/course-eval. "
            "The site's notebooks install it, and link to Colab and Binder.",
        ),
    ] = None,
    only: Annotated[
        str | None,
        Option(metavar="2,5,glossary", help="Run just these notebooks. Other pages stay."),
    ] = None,
) -> None:
    """Build the course as a website, with working sliders and exercises."""
    try:
        if not all(map(importlib.util.find_spec, _EXTRA)):
            raise ValueError(
                "This command needs Sphinx, which students do not install. In the course's "
                'checkout, run python run.py site FOLDER, or pip install ".[site]".'
            )
        from course_tools.site.build import build

        build(folder, package, only, report=typer.echo)
    except (ValueError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None
