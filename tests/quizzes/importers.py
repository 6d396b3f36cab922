"""Reads moodle.xml and canvas.zip, and marks answers, by the rules in those sites' source.

Moodle: question/format/xml/format.php and question/type/numerical/question.php. Canvas: the
qti_exporter plugin, assessment_question_importer.rb, quiz_question/numerical_question.rb and the
script of the page that takes a quiz. Nothing here uses the writers' code.
"""

import zipfile
from decimal import ROUND_HALF_UP, Decimal
from types import SimpleNamespace
from xml.etree import ElementTree


def moodle(path):
    """The questions of each category."""
    pools = {}
    for node in ElementTree.parse(path).getroot().findall("question"):
        if node.get("type") == "category":
            pool = pools.setdefault(node.findtext("category/text"), [])
            continue
        answers = [
            SimpleNamespace(
                text=answer.findtext("text").strip(),
                tolerance=float(answer.findtext("tolerance", "0")),
                fraction=float(answer.get("fraction")) / 100,
                feedback=answer.findtext("feedback/text"),
            )
            for answer in node.findall("answer")
        ]
        pool.append(
            SimpleNamespace(
                kind=node.get("type"),
                name=node.findtext("name/text"),
                text=node.findtext("questiontext[@format='html']/text"),
                general=node.findtext("generalfeedback[@format='html']/text"),
                points=float(node.findtext("defaultgrade")),
                answers=answers,
            )
        )
    return pools


def moodle_match(question, typed):
    """The first answer that fits. PHP's precision of 14 digits widens each tolerance a little."""
    for answer in question.answers:
        if answer.text == "*":
            return answer
        middle = float(answer.text)
        margin = answer.tolerance + 1e-14 * max(answer.tolerance, abs(middle), 1e-14)
        if middle - margin <= float(typed) <= middle + margin:
            return answer
    return None


def canvas(path):
    """The quiz's settings, its groups of questions, and its other files."""
    with zipfile.ZipFile(path) as archive:
        manifest = _parsed(archive.read("imsmanifest.xml"))
        files = {file.get("href"): archive.read(file.get("href")) for file in manifest.iter("file")}
    listed = manifest.find("resources/resource[@type='imsqti_xmlv1p2']/file").get("href")
    assessment = _parsed(files.pop(listed)).find("assessment")
    settings = _parsed(files.pop(f"{assessment.get('ident')}/assessment_meta.xml"))
    groups = [
        SimpleNamespace(
            pick=int(group.findtext("selection_ordering/selection/selection_number")),
            points=float(group.findtext(".//selection_extension/points_per_item")),
            questions=[_item(item) for item in group.findall("item")],
        )
        for group in assessment.findall("section/section")
    ]
    return SimpleNamespace(settings={x.tag: x.text for x in settings}, groups=groups, files=files)


def _item(item):
    fields = {
        field.findtext("fieldlabel"): field.findtext("fieldentry")
        for field in item.iter("qtimetadatafield")
    }
    replies = {x.get("ident"): x.findtext(".//mattext") for x in item.findall("itemfeedback")}
    options = {
        label.get("ident"): SimpleNamespace(
            text=label.findtext(".//mattext"), right=False, reply=""
        )
        for label in item.findall(".//render_choice/response_label")
    }
    text, numbers = item.findtext("presentation/material/mattext[@texttype='text/html']"), []
    for rule in item.iter("respcondition"):
        if (either := rule.find("conditionvar/or")) is not None:
            # Whatever its score, it counts as right. Only the upper end gives the margin.
            exact = Decimal(either.findtext("varequal"))
            margin = Decimal(either.findtext("and/varlte")) - exact
            numbers.append((Decimal(str(float(exact))), Decimal(str(float(margin)))))
        elif option := options.get(rule.findtext("conditionvar/varequal")):
            option.right = float(rule.findtext("setvar", "0")) > 0  # the last rule counts
            if (shown := rule.find("displayfeedback")) is not None:
                option.reply = replies[shown.get("linkrefid")]
    return SimpleNamespace(
        ident=item.get("ident"),
        name=item.get("title"),
        kind=fields["question_type"],
        text=text if len(text) <= 16_384 else "The imported question text was too long.",
        general=replies["general_fb"],
        options=list(options.values()),
        numbers=numbers,
    )


def canvas_accepts(question, typed):
    """The page rounds what was typed, with JavaScript's toFixed(4), before it is marked."""
    sent = Decimal(float(typed)).quantize(Decimal("0.0001"), ROUND_HALF_UP)
    return any(abs(sent - exact) <= margin for exact, margin in question.numbers)


def _parsed(data):
    root = ElementTree.fromstring(data)
    for node in root.iter():
        node.tag = node.tag.rpartition("}")[2]
    return root
