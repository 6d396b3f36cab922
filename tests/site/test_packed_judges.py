"""Every function question of the bank can be judged with only what a browser has."""

import json
import subprocess
import sys

import pytest

from course_eval.exercises import Function, registry
from course_tools.site import exercises

WITHOUT_PACKAGES = """
import base64, json, pickle, sys
sys.modules.update(dict.fromkeys(["pandas", "scipy", "matplotlib", "math_core", "IPython"]))
import course_eval.exercises.in_browser
verdicts = []
for packed, answers in json.load(sys.stdin):
    judge = pickle.loads(base64.b64decode(packed)).judge
    verdicts.append([repr(judge.judge(observed)) for observed in answers])
json.dump(verdicts, sys.stdout)
"""


@pytest.mark.heavy
def test_a_packed_judge_gives_the_same_verdicts_without_pandas():
    sent, expected = [], []
    for name in registry.catalogue():
        *_, question = registry.versions(name).values()
        if isinstance(question, Function):
            (variant,) = exercises.draws(question)
            functions = [variant.key, lambda *_: 1 ^ 2, *(x.gives[0] for x in variant.diagnoses)]
            answers = list(map(variant.shown.observe, functions))
            sent.append([exercises.packed_judge(variant), answers])
            expected.append([repr(variant.judge(observed)) for observed in answers])
    command = [sys.executable, "-c", WITHOUT_PACKAGES]
    run = subprocess.run(command, input=json.dumps(sent), capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert len(expected) >= 16 and json.loads(run.stdout) == expected
