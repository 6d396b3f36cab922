"""Runs the pretrained models. Nothing is sampled, so their outputs need no seed."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import torch
import transformers

CLASSIFIER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
LANGUAGE_MODEL = "google/flan-t5-small"
JUDGES = {"small": LANGUAGE_MODEL, "base": "google/flan-t5-base"}
LONGEST_ANSWER = 6  # in tokens
BATCH = 50


@cache
def _load(name: str) -> tuple[Any, Any]:
    kind = "SequenceClassification" if name == CLASSIFIER else "Seq2SeqLM"
    model = getattr(transformers, f"AutoModelFor{kind}").from_pretrained(name)
    return transformers.AutoTokenizer.from_pretrained(name), model


def _run(name: str, texts: Sequence[str], step: Callable[[Any, Any, Any], Any]) -> list[Any]:
    """Texts of like length share a batch, so that little time goes on padding."""
    tokenizer, model = _load(name)
    lengths = [len(tokens) for tokens in tokenizer(list(texts)).input_ids]
    order = sorted(range(len(texts)), key=lengths.__getitem__)
    results: dict[int, Any] = {}
    for start in range(0, len(order), BATCH):
        rows = order[start : start + BATCH]
        batch = tokenizer([texts[row] for row in rows], return_tensors="pt", padding=True)
        with torch.inference_mode():
            results.update(zip(rows, step(tokenizer, model, batch), strict=True))
    return [results[row] for row in range(len(texts))]


def classifier_log_odds(texts: Sequence[str]) -> list[float]:
    """The classifier's log odds that each text is negative."""

    def step(_: Any, model: Any, batch: Any) -> Any:
        logits, place = model(**batch).logits, model.config.label2id
        return (logits[:, place["NEGATIVE"]] - logits[:, place["POSITIVE"]]).tolist()

    return [round(x, 3) for x in _run(CLASSIFIER, texts, step)]


def language_model_log_odds(
    prompts: Sequence[str], word: str, rival: str, name: str = LANGUAGE_MODEL
) -> list[float]:
    """The log odds that the answer starts with ``word`` and not with ``rival``."""

    def step(tokenizer: Any, model: Any, batch: Any) -> Any:
        start = torch.full((len(batch.input_ids), 1), model.config.decoder_start_token_id)
        logits = model(**batch, decoder_input_ids=start).logits[:, 0]
        first, second = tokenizer.convert_tokens_to_ids([f"▁{word}", f"▁{rival}"])
        return (logits[:, first] - logits[:, second]).tolist()

    return [round(x, 3) for x in _run(name, prompts, step)]


def language_model_answers(prompts: Sequence[str]) -> list[str]:
    """What the language model writes, taking its likeliest token at each step."""

    def step(tokenizer: Any, model: Any, batch: Any) -> Any:
        written = model.generate(**batch, max_new_tokens=LONGEST_ANSWER, do_sample=False)
        return tokenizer.batch_decode(written, skip_special_tokens=True)

    return [answer.strip() for answer in _run(LANGUAGE_MODEL, prompts, step)]
