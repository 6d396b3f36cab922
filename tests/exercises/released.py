"""The digests in released.json, which were recorded under release 2a4ae26."""

import hashlib
import json
from pathlib import Path

import numpy as np

from course_eval.exercises import registry
from course_eval.exercises.observe import call

OWN = registry.read_file(Path(__file__).with_name("instructor_questions.py"))
SIZES = (10, 300)


def plain(value):
    """Without the last digits of floats, which may differ between platforms."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return f"{value:z.6f}" if isinstance(value, float) else str(value)


def digest(entry, students):
    """Of the inputs and the accepted answers, and for an instructor's question also its wording."""
    source, name, version = entry.split()
    known, seen = registry.versions(name, OWN if source == "own" else None), hashlib.sha256()
    for number in range(students):
        occasion = "an assignment" if number % 2 else 0
        variant = registry.variant(known, int(version), f"r{number}", occasion)
        question, q = variant.question, variant.inputs
        if question.kind == "function":
            right = [call(question.answer, case) for case in q.cases]
        elif question.kind == "number":
            right = [question.key(q), sorted(set(plain(np.ravel(question.answer(q)).tolist())))]
        else:
            right = question.key(q)
        wording = question.prompt(q) if source == "own" else ""
        seen.update(json.dumps(plain([vars(q), right, wording]), sort_keys=True).encode())
    return seen.hexdigest()[:12]
