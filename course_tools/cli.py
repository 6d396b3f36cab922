"""The ``course-eval`` command: arguments and exit codes."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option
from typer.core import TyperGroup


class _PlainErrors(TyperGroup):
    """Shows what any command refuses as a message, with no traceback."""

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except (ValueError, OSError) as error:
            typer.echo(f"Error: {error}", err=True)
            raise typer.Exit(1) from None


app = typer.Typer(
    cls=_PlainErrors,
    help="A course on evaluating classifiers: open the lessons, set assignments and grade them.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Name = Annotated[str, Argument(help="The assignment's name, such as hw1.", metavar="NAME")]
Lessons = Annotated[
    list[str] | None, Option(metavar="2,5,6", help="Set every exercise of these lessons.")
]
Exercises = Annotated[list[str] | None, Option(metavar="ID,ID", help="Set these single exercises.")]
Questions = Annotated[
    list[Path] | None, Option(metavar="FILE.py", help="Set the questions in your own file.")
]
WrittenTexts = Annotated[
    list[str] | None, Option(metavar="TEXT", help="Add a question to mark by hand. Repeatable.")
]
Points = Annotated[
    list[str] | None,
    Option(metavar="N,ID=N", help="Points for every question (1), or for the one named."),
]


def _for_challenge(metavar: str, help: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=help, rich_help_panel="A class challenge")


def _split(values: list[str] | None) -> list[str]:
    return [part.strip() for value in values or [] for part in value.split(",") if part.strip()]


@app.command(context_settings={"ignore_unknown_options": True})
def lab(
    arguments: Annotated[
        list[str] | None,
        Argument(
            metavar="[FOLDER] [-- JUPYTERLAB OPTIONS]",
            help="A handout, or the folder for your copies of the lessons (my-course).",
        ),
    ] = None,
) -> None:
    """Open your own copies of the lessons in JupyterLab."""
    from course_tools.lab import launch

    # The parser drops "--", so the folder is known from the options by its lack of a hyphen.
    options = list(arguments or [])
    folder = Path(options.pop(0)) if options and not options[0].startswith("-") else None
    raise typer.Exit(launch(folder, options))


@app.command()
def handout(
    folder: Annotated[
        Path, Argument(metavar="FOLDER", help="A new folder, or an earlier handout.")
    ],
) -> None:
    """Write the students' folder from course.toml, and FOLDER.zip to send to them."""
    from course_tools.handout import hand_out

    hand_out(Path.cwd(), folder)


@app.command()
def edit(
    notebook: Annotated[str, Argument(metavar="NOTEBOOK", help="Such as 5, 05_f_beta or lab_a.")],
) -> None:
    """Copy one of our notebooks into notebooks/, where your edits replace it."""
    from course_tools.replaced import take

    take(Path.cwd(), notebook)


@app.command()
def changes(
    done: Annotated[
        list[str] | None,
        Option(metavar="5,lab_a", help="You have dealt with these notebooks' changes."),
    ] = None,
) -> None:
    """After an upgrade, show what we have changed in the notebooks that you replaced."""
    from course_tools.replaced import show_changes

    show_changes(Path.cwd(), _split(done))


@app.command()
def assign(
    name: Name,
    lessons: Lessons = None,
    exercises: Exercises = None,
    questions: Questions = None,
    written: WrittenTexts = None,
    points: Points = None,
    package: Annotated[
        str | None,
        Option(metavar="ADDRESS", help="Where the notebook installs the course from, if it must."),
    ] = None,
    practice: Annotated[
        bool, Option("--practice", help="Make a lab sheet that checks its answers, for no marks.")
    ] = False,
    challenge: Annotated[
        Path | None, _for_challenge("FILE", "Split this labelled file, and hide the test labels.")
    ] = None,
    label: Annotated[str | None, _for_challenge("COLUMN", "The column of labels.")] = None,
    inputs: Annotated[
        list[str] | None,
        _for_challenge("COLUMN,COLUMN", "What students get; the text.", "--inputs", "--text"),
    ] = None,
    group: Annotated[
        str | None, _for_challenge("COLUMN", "The column of documents, or none.")
    ] = None,
    score: Annotated[
        str | None, _for_challenge("NAME", "macro-f1 unless given; accuracy, weighted-f1 or f1.")
    ] = None,
    positive: Annotated[str | None, _for_challenge("LABEL", "The class that f1 is of.")] = None,
    test: Annotated[
        float | None, _for_challenge("SHARE", "The test set's share; 0.25 unless given.")
    ] = None,
    baseline: Annotated[
        list[str] | None,
        _for_challenge("FILE|COLUMN", "The predictions of a baseline of yours. Repeatable."),
    ] = None,
) -> None:
    """Make one notebook for the whole class, in release/NAME under the current folder."""
    from course_tools.assignments.assign import set_assignment
    from course_tools.assignments.selection import Request
    from course_tools.challenges.labelled import ChallengeOptions
    from course_tools.grading.grade import offer_shares
    from course_tools.install_cell import package_at

    options = (label, _split(inputs), group, score, positive, test, baseline or [])
    if not challenge and any(options):
        raise ValueError("The options for a class challenge go with --challenge FILE.")
    asked = _split(lessons), _split(exercises), questions or [], written or [], _split(points)
    task = ChallengeOptions(challenge, *options) if challenge else None
    request = Request(*asked, challenge=task, practice=practice)
    set_assignment(Path.cwd(), name, request, None if package is None else package_at(package))
    offer_shares(Path.cwd(), name)


@app.command()
def quiz(
    name: Annotated[str, Argument(help="The quiz's name, such as quiz1.", metavar="NAME")],
    lessons: Lessons = None,
    exercises: Exercises = None,
    questions: Questions = None,
    written: WrittenTexts = None,
    points: Points = None,
    variants: Annotated[int, Option(metavar="N", help="How many different papers.")] = 4,
    title: Annotated[str, Option(metavar="TEXT", help="The heading; NAME unless given.")] = "",
    date: Annotated[str, Option(metavar="TEXT", help="Printed as you type it.")] = "",
    duration: Annotated[str, Option(metavar="TEXT", help="Minutes, or words.")] = "",
    instructions: Annotated[
        list[str] | None, Option(metavar="TEXT", help="A paragraph for the first page. Repeatable.")
    ] = None,
) -> None:
    """Make papers, keys, and pools for Moodle and Canvas, in quizzes/NAME."""
    from course_tools.assignments.selection import Request
    from course_tools.quizzes.make import cover_of, make_quiz

    request = Request(
        _split(lessons), _split(exercises), questions or [], written or [], _split(points)
    )
    cover = cover_of(title, date, duration, instructions or [])
    make_quiz(Path.cwd(), name, request, variants, cover)


@app.command()
def preview(
    file: Annotated[Path, Argument(metavar="FILE.py", help="A file of your own questions.")],
    variants: Annotated[int, Option(min=1, max=20, help="Versions to show of each.")] = 3,
) -> None:
    """Show your questions with their keys, and what would go wrong, in previews/FILE.html."""
    from course_tools.quizzes.preview import write_preview

    raise typer.Exit(0 if write_preview(Path.cwd(), file, variants) else 1)


@app.command()
def grade(
    name: Name,
    submissions: Annotated[
        list[Path],
        Argument(metavar="SUBMISSIONS...", help="Folders or zips of notebooks, the latest last."),
    ],
    roster: Annotated[
        Path | None, Option(metavar="FILE", help="The class list, as CSV or .xlsx.")
    ] = None,
    id_column: Annotated[
        str | None, Option(metavar="HEADING", help="The class list's column of student ids.")
    ] = None,
    gradebook: Annotated[
        Path | None, Option(metavar="FILE", help="A Canvas export or Moodle worksheet to fill in.")
    ] = None,
    column: Annotated[
        str | None, Option(metavar="HEADING", help="The gradebook's column to fill in.")
    ] = None,
    replace_marks: Annotated[
        bool, Option("--replace-marks", help="Replace marks that the gradebook already has.")
    ] = False,
    corrected_keys: Annotated[
        bool, Option("--corrected-keys", help="From now on, use answer keys corrected since.")
    ] = False,
    timeout: Annotated[int, Option(min=1, max=3600, help="Seconds for one cell.")] = 30,
    memory: Annotated[int, Option(min=256, max=1_000_000, help="MB for one notebook.")] = 2048,
    jobs: Annotated[
        int | None, Option(min=1, help="Notebooks to run at once; one per core unless given.")
    ] = None,
    rerun: Annotated[
        bool,
        Option("--rerun", help="Audit the saved answers: run every notebook, also on new cases."),
    ] = False,
    no_sandbox: Annotated[
        bool, Option("--no-sandbox", help="Run students' code with your own files and network.")
    ] = False,
) -> None:
    """Grade the submissions, and write marks, feedback and a class report in grades/NAME."""
    from course_tools.grading import grade as grading

    options = grading.Options(
        roster=roster,
        id_column=id_column,
        gradebook=gradebook,
        column=column,
        replace_marks=replace_marks,
        corrected_keys=corrected_keys,
        timeout=timeout,
        memory=memory,
        jobs=jobs,
        rerun=rerun,
        sandbox=not no_sandbox,
    )
    grading.grade(Path.cwd(), name, submissions, options)


@app.command(context_settings={"ignore_unknown_options": True})
def mark(
    name: Name,
    options: Annotated[
        list[str] | None,
        Argument(metavar="[-- --no-browser --port N]", help="These also work without the --."),
    ] = None,
    sheets: Annotated[
        list[str] | None,
        Option(metavar="ANA,BEN", help="Share the waiting answers among these markers' sheets."),
    ] = None,
    marker: Annotated[
        str | None, Option(metavar="NAME", help="Who marks on the page; your login unless given.")
    ] = None,
) -> None:
    """Mark answers by hand, after grade: on a page in your browser, or in spreadsheets."""
    from course_tools.grading import mark_by_hand

    if sheets is None:
        mark_by_hand.serve(Path.cwd(), name, marker, options or [])
    else:
        mark_by_hand.hand_out(Path.cwd(), name, _split(sheets))


@app.command()
def gradescope(name: Name) -> None:
    """Make the autograder for Gradescope, in gradescope/NAME."""
    from course_tools.grading.gradescope.package import write_autograder

    write_autograder(Path.cwd(), name)


@app.command()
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
    needed = ("sphinx", "furo", "myst_parser", "fontpkg_inter", "ziamath", "brotli")
    if not all(map(find_spec, needed)):
        raise ValueError(
            "This command needs Sphinx, which students do not install. In the course's "
            'checkout, run python run.py site FOLDER, or pip install ".[site]".'
        )
    from course_tools.site.build import build

    build(folder, package, only, report=typer.echo)
