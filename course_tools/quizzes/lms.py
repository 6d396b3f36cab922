"""The question pools as Moodle XML, and as the QTI 1.2 package that Canvas imports.

text2qti does not serve: it cuts a range's ends to four decimals, takes one range for a question,
and refuses 0 as an answer.
"""

import base64
import io
import re
import zipfile
from decimal import Decimal
from xml.sax.saxutils import escape

from course_tools.quizzes.paper import slips, z_tables
from course_tools.quizzes.quiz import Pool, Quiz, SiteAnswer, Typeset
from course_tools.storage import digest

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_PICTURE = re.compile(r'(?<=&lt;img src=")data:image/(\w+)[^;"]*;base64,([^"]*)')
CANVAS_LONGEST = 16_000
"""Canvas drops a question's text if it is over 16,384 characters once it has rewritten the HTML."""
_CANVAS_DECIMALS = 4
"""Canvas rounds a typed number to so many decimals before it marks it."""


def moodle(quiz: Quiz) -> str:
    """A category for each question. As in the checker, the first answer that fits counts."""
    parts = []
    for number, pool, variants in quiz.online():
        category = _tag("text", f"{quiz.name}/{number:02} {pool.id} ({pool.worth})")
        parts.append(_tag("question", _tag("category", category), type="category"))
        parts += (_moodle_question(pool, variant, code) for variant, code in variants.items())
    return _XML + _tag("quiz", "\n".join(parts))


def _moodle_question(pool: Pool, variant: Typeset, code: str) -> str:
    def html(name: str, content: str) -> str:
        return _tag(name, _tag("text", escape(_ruled(content))), format="html")

    parts = [
        _tag("name", _tag("text", f"{pool.id} {code}")),
        html("questiontext", _question(pool, variant)),
        html("generalfeedback", _solution(pool, variant)),
        _tag("defaultgrade", f"{pool.points:g}"),
    ]
    if pool.kind == "choice":
        parts += [_tag("single", "true"), _tag("shuffleanswers", "false")]
    others = [SiteAnswer("*", "0", False, "")] if pool.kind == "number" else []
    for value, tolerance, right, feedback in (*variant.answers, *others):
        inside = _tag("text", escape(_ruled(value))) + html("feedback", feedback)
        inside += _tag("tolerance", tolerance) if tolerance else ""
        parts.append(_tag("answer", inside, fraction="100" if right else "0"))
    kind = "numerical" if pool.kind == "number" else "multichoice"
    return _tag("question", "\n".join(parts), type=kind)


def too_long_for_canvas(quiz: Quiz) -> list[str]:
    """The ids of the questions whose text it would drop. It gives each picture a long address."""
    return [
        pool.id
        for _, pool, variants in quiz.online()
        if max(
            len(re.sub('data:image/[^"]*', " " * 200, _ruled(_question(pool, each))))
            for each in variants
        )
        > CANVAS_LONGEST
    ]


def canvas(quiz: Quiz) -> bytes:
    """One unpublished quiz, with a group for each question that picks one of its variants."""
    # Canvas overwrites whatever it has imported with the same identifier.
    ident = f"q{digest([quiz.name, quiz.asked, quiz.codes])}"
    files: dict[str, str | bytes] = {}

    def as_file(found: re.Match[str]) -> str:
        """Canvas removes a picture that is part of the text."""
        path = f"images/{digest(found[2])}.{found[1]}"
        files[path] = base64.b64decode(found[2])
        return f"%24IMS-CC-FILEBASE%24/{path}"

    groups = []
    for number, pool, variants in quiz.online():
        worth = _tag("selection_extension", _tag("points_per_item", f"{pool.points:g}"))
        parts = [
            _tag("selection_ordering", _tag("selection", _tag("selection_number", "1"), worth))
        ]
        for variant, code in variants.items():
            name = f"{ident}_{number}_{code.replace('-', '_')}"
            item = _tag("item", _canvas_item(pool, variant), ident=name, title=f"{pool.id} {code}")
            parts.append(_PICTURE.sub(as_file, item))
        groups.append(_tag("section", *parts, ident=f"{ident}_{number}", title=pool.id))
    section = _tag("section", "\n".join(groups), ident="root_section")
    questions, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    files["imsmanifest.xml"] = _manifest(ident, questions, settings, pictures=list(files))
    files[settings] = _settings(quiz, ident)
    files[questions] = _XML + _tag(
        "questestinterop",
        _tag("assessment", section, ident=ident, title=quiz.name),
        xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2",
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in files.items():  # a ZipInfo has a fixed date
            archive.writestr(zipfile.ZipInfo(path), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _canvas_item(pool: Pool, variant: Typeset) -> str:
    """Canvas gives full marks to every number that is listed, so only the right ones are."""

    def material(html: str) -> str:
        return _tag("material", _tag("mattext", escape(_ruled(html)), texttype="text/html"))

    def test(name: str, value: Decimal | str) -> str:
        return _tag(
            name, f"{value:f}" if isinstance(value, Decimal) else value, respident="response1"
        )

    def rule(condition: str, reply: str = "") -> str:
        """Shows a reply and goes on or, with none, gives full marks."""
        action = _tag("setvar", "100", action="Set", varname="SCORE")
        if reply:
            action = _tag("displayfeedback", feedbacktype="Response", linkrefid=reply)
        go_on = {"continue": "Yes" if reply else "No"}
        return _tag("respcondition", _tag("conditionvar", condition), action, **go_on)

    text, replies = _question(pool, variant), {"general_fb": _solution(pool, variant)}
    rules = [rule(_tag("other"), "general_fb")]
    if pool.kind == "number":
        kind, response = "numerical_question", "response_str"
        entry = _tag("render_fib", _tag("response_label", ident="answer1"), fibtype="Decimal")
        if variant.slips:
            replies["general_fb"] += f"<p>Known mistakes give these numbers:</p>{slips(variant)}"
        places = len(variant.key.partition(".")[2])
        shift = places if places > _CANVAS_DECIMALS else 0
        if shift:
            scaled = f"<strong>Multiply your answer by {10**shift:,} before you type it</strong>"
            text += f"<p>{scaled}, since this box keeps only four decimals.</p>"
        for each in (each for each in variant.answers if each.right):
            value, margin = (Decimal(x).scaleb(shift) for x in (each.value, each.tolerance))
            within = _tag("and", test("vargte", value - margin), test("varlte", value + margin))
            rules.append(rule(_tag("or", test("varequal", value), within)))
    else:
        kind, response = "multiple_choice_question", "response_lid"
        options = {str(n): option for n, option in enumerate(variant.answers, start=1001)}
        labels = (_tag("response_label", material(x.value), ident=n) for n, x in options.items())
        entry = _tag("render_choice", *labels)
        replies |= {f"{n}_fb": x.feedback for n, x in options.items() if x.feedback}
        rules += (rule(test("varequal", n), f"{n}_fb") for n, x in options.items() if x.feedback)
        rules += (rule(test("varequal", n)) for n, x in options.items() if x.right)
    fields = (
        _tag("qtimetadatafield", _tag("fieldlabel", label), _tag("fieldentry", value))
        for label, value in (("question_type", kind), ("points_possible", f"{pool.points:g}"))
    )
    entry = _tag(response, entry, ident="response1", rcardinality="Single")
    score = _tag("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    parts = [
        _tag("itemmetadata", _tag("qtimetadata", *fields)),
        _tag("presentation", material(text), entry),
        _tag("resprocessing", _tag("outcomes", score), *rules),
        *(_tag("itemfeedback", _tag("flow_mat", material(x)), ident=n) for n, x in replies.items()),
    ]
    return "\n".join(parts)


def _settings(quiz: Quiz, ident: str) -> str:
    """The feedback holds the answers, so it is hidden until the instructor shows it."""
    settings = {
        "title": quiz.name,
        "quiz_type": "assignment",
        "points_possible": f"{sum(pool.points for _, pool, _ in quiz.online()):g}",
        "allowed_attempts": "1",
        "hide_results": "always",
        "available": "false",
    }
    parts = (_tag(name, value) for name, value in settings.items())
    space = "http://canvas.instructure.com/xsd/cccv1p0"
    return _XML + _tag("quiz", *parts, identifier=ident, xmlns=space)


def _manifest(ident: str, questions: str, settings: str, pictures: list[str]) -> str:
    def resource(name: str, kind: str, path: str) -> str:
        return _tag("resource", _tag("file", href=path), identifier=name, type=kind, href=path)

    uses = _tag("file", href=questions) + _tag("dependency", identifierref=f"{ident}_meta")
    kind = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    resources = [
        _tag("resource", uses, identifier=ident, type="imsqti_xmlv1p2"),
        resource(f"{ident}_meta", kind, settings),
        *(resource(f"{ident}_image{n}", "webcontent", path) for n, path in enumerate(pictures)),
    ]
    return _XML + _tag(
        "manifest",
        _tag("metadata", _tag("schema", "IMS Content"), _tag("schemaversion", "1.1.3")),
        _tag("organizations"),
        _tag("resources", *resources),
        identifier=f"{ident}_manifest",
        xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
    )


def _question(pool: Pool, variant: Typeset) -> str:
    text = variant.text
    if pool.kind == "number":
        text += f"<p><em>{pool.instruction} Type only the number, with no % sign.</em></p>"
    if pool.needs == "z-table":
        text += f"<details><summary>The z-table</summary>{z_tables()}</details>"
    return text


def _solution(pool: Pool, variant: Typeset) -> str:
    answer = f"<p>The answer is <strong>{variant.key}</strong>.</p>"
    return variant.working + (answer if pool.kind == "number" else "")


def _ruled(html: str) -> str:
    """The sites have no style sheet of ours, so a table brings its own lines."""
    return html.replace("<table", '<table border="1" cellpadding="4"')


def _tag(name: str, /, *inside: str, **attributes: str) -> str:
    """Attributes hold only ids, names and numbers, none of which needs escaping."""
    listed = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f"<{name}{listed}>{''.join(inside)}</{name}>"
