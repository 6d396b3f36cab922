"""Records the numbers and keys of each new exercise or version. It never changes an old entry.

python scripts/pin_exercises.py
"""

import hashlib
import json
from pathlib import Path
from typing import Any

from course_eval.exercises import Function, registry
from course_eval.exercises.observe import call

PINS = Path(__file__).resolve().parents[1] / "tests" / "exercises" / "pinned.json"


def _rounded(value: Any) -> Any:
    """Without the last digits of floats, which may differ between platforms."""
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_rounded(item) for item in value]
    return f"{value:z.6f}" if isinstance(value, float) else str(value)


def entries() -> list[str]:
    """Each question's id and version, and also with each number of added sets of cases."""
    return [
        f"{name} {version} {sets}".removesuffix(" 0")
        for name in registry.catalogue()
        for version, question in registry.versions(name).items()
        for sets in range(registry.case_sets(question) + 1)
    ]


def fingerprint(entry: str) -> str:
    """A digest of the inputs and the key for ten students, in practice and in an assignment."""
    name, version, sets = f"{entry} 0".split()[:3]
    known, seen = registry.versions(name), []
    for number in range(10):
        for occasion in (0, "an assignment"):
            variant = registry.variant(known, int(version), f"s{number}", occasion, int(sets))
            question, q = variant.question, variant.inputs
            key = None if question.kind == "case" else question.key(q)  # its table decides
            if isinstance(question, Function):
                key = [call(key, case) for case in q.cases]
            seen.append(_rounded([vars(q), key]))
    return hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()[:16]


if __name__ == "__main__":
    pins = json.loads(PINS.read_bytes()) if PINS.exists() else {}
    pins |= {entry: fingerprint(entry) for entry in entries() if entry not in pins}
    PINS.write_text(json.dumps(pins, indent=1) + "\n", encoding="utf-8", newline="\n")
