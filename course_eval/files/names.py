"""The usual names of columns. Case, spaces and punctuation do not count: yTrue is y_true."""

import re
from collections.abc import Callable

NameTest = Callable[[str], bool]

_LABEL = {"label", "labels", "class", "category", "type", "tag", "value", "y"}
_GOLD = {"gold", "goldstandard", "true", "truth", "groundtruth", "actual", "reference", "ref"}
_GOLD |= {"target", "expected", "observed", "obs"}
_PREDICTED = {"predicted", "prediction", "predictions", "predict", "pred", "preds", "guess"}
_PREDICTED |= {"hypothesis", "hyp"}
_SYSTEM = {"system", "model", "output", "systemoutput", "modeloutput"}
_SCORE = {"score", "scores", "probability", "probabilities", "prob", "probs", "proba", "logit"}
_SCORE |= {"logits", "odds", "confidence", "conf"}
_TEXT = {"text", "message", "sms", "email", "body", "content", "document", "sentence", "review"}
_TEXT |= {"tweet", "comment"}
_GROUP = {"doc", "docid", "document", "article", "group", "speaker", "author", "user", "patient"}
_GROUP |= {"conversation", "dialogue", "file", "filename", "item", "example", "question"}
_RUN = {"seed", "run", "trial", "repeat", "epoch", "checkpoint", "prompt", "template", "split"}
_RUN |= {"model", "system"}


def words(name: str) -> list[str]:
    """The words of a name.

    >>> words("TrueLabel"), words(".pred_class")
    (['true', 'label'], ['pred', 'class'])
    """
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def _core(name: str) -> str:
    """What a name says besides 'label': 'actual' for actual_type."""
    return re.sub(r"(label|class)$", "", "".join(w for w in words(name) if w not in _LABEL))


def is_label(name: str) -> bool:
    """A name such as 'label' or 'class', which does not say whose labels they are."""
    return bool(words(name)) and _core(name) in ("", "sentiment")


def is_gold(name: str) -> bool:
    return _core(name) in _GOLD or words(name) == ["y", "test"]


def is_predicted(name: str) -> bool:
    return _core(name) in _PREDICTED or "".join(words(name)) in ("yhat", "ypred")


def may_be_gold(name: str) -> bool:
    return is_label(name) or _mentions(name, {"gold", "true", "truth", "actual"})


def may_be_predicted(name: str) -> bool:
    return _core(name) in _SYSTEM or _mentions(name, _PREDICTED)


def _mentions(name: str, vocabulary: set[str]) -> bool:
    return not (vocabulary.isdisjoint(words(name)) or is_score(name) or may_be_id(name))


def is_score(name: str) -> bool:
    return not _SCORE.isdisjoint(words(name))


def is_id(name: str) -> bool:
    return words(name) in (["id"], ["uid"], ["guid"], ["uuid"])


def may_be_id(name: str) -> bool:
    """A name such as doc_id, but not label_id."""
    parts = words(name)
    return parts[-1:] == ["id"] and (_LABEL | _GOLD | _PREDICTED).isdisjoint(parts)


def is_unnamed(name: str) -> bool:
    """The row numbers that pandas and R add, also after they have been read and saved again."""
    return re.fullmatch(r"|Unnamed: \d+(\.\d+)?|\.\.\.1", name) is not None


def is_index(name: str) -> bool:
    return is_unnamed(name) or name in ("X", "index", "idx")


def is_text(name: str) -> bool:
    return bool(words(name)) and _TEXT.issuperset(words(name))


def _is_one_of(name: str, vocabulary: set[str]) -> bool:
    parts = set(words(name)) - {"id", "idx", "index", "name", "no", "number", "random"}
    return bool(parts) and parts <= vocabulary


def may_be_group(name: str) -> bool:
    """A name for what items come from, or for the item itself."""
    return may_be_id(name) or _is_one_of(name, _GROUP) or name in ("index", "idx")


def is_run(name: str) -> bool:
    return _is_one_of(name, _RUN)


def marks_header(name: str) -> bool:
    """Whether a cell is far likelier to name a column than to be a value in one."""
    if words(name) in (["true"], ["y"]) or len(words(name)) > 3:
        return False
    tests = (is_label, is_gold, is_predicted, is_id)
    return any(test(name) for test in tests) or _core(name) in _SCORE
