"""What each edition of each lesson sets. A notebook names its edition, so no column may change."""

EDITIONS: dict[int | str, dict[str, list[int | None]]] = {
    0: {
        "first-score": [1, 1],
    },
    1: {
        "why-hold-out": [1, 1],
        "memoriser-with-copies": [1, 1],
        "write-count-leaks": [1, 1],
        "which-split": [1, 1],
        "features-before-split": [1, 1],
    },
    2: {
        "search-true-negatives": [1, 1],
        "search-precision": [1, 2],
        "which-error-costs": [1, 1],
        "write-precision": [1, 1],
    },
    3: {
        "stops-precision": [1, 2, 2],
        "stops-recall": [1, 2, 3],
        "write-four-counts": [1, 1, 1],
        "stops-chance-of-end": [1, 1, 1],
        "stops-accuracy": [1, 2, 3],
    },
    4: {
        "spam-precision": [1, 1],
        "spam-recall": [1, None],
        "spam-accuracy": [1, None],
        "abuse-recall": [None, 1],
        "fake-review-accuracy": [None, 1],
        "spam-when-rare": [1, 2],
        "perfect-precision": [1, 1],
        "perfect-recall": [1, 1],
    },
    5: {
        "f1-from-a-story": [1, 1],
        "f-beta-from-a-story": [1, 1],
        "which-beta": [1, 1],
        "write-f-beta": [1, 1],
    },
    6: {
        "macro-precision": [1, 1],
        "accuracy-of-three-classes": [1, 1],
        "macro-f1": [1, 1],
        "macro-of-a-lazy-system": [1, 1],
        "which-average": [1, 1],
        "write-macro-recall": [1, 1],
    },
    7: {
        "odds-threshold": [1, 1],
        "read-pr-curve": [None, 1],
        "write-recall-at": [1, 1],
        "moving-the-threshold": [1, 1],
        "smoothing": [None, 1],
        "tune-then-test": [1, 2],
    },
    8: {
        "guessing-by-share": [1, 2],
        "majority-baseline": [1, 1],
        "always-positive-f1": [1, 2],
        "write-majority-baseline": [1, 1],
        "read-a-claim": [1, 1],
    },
    9: {
        "school-z": [1, 1],
        "tail-area": [1, 2],
        "read-the-z-table": [1, None],
        "what-p-means": [1, 1],
        "write-z-test": [1, 1],
    },
    10: {
        "accuracy-z": [1, 2],
        "trust-the-curve": [1, 1],
        "write-exact-test": [1, 1],
        "two-systems-z": [1, 2],
        "what-the-gap-shows": [1, None],
    },
    11: {
        "write-standard-error": [1, 1],
        "welch-t": [1, 1],
        "read-the-interval": [1, 1],
        "paired-t": [1, 2],
        "choose-the-test": [1, None],
    },
    12: {
        "shared-test-set-p": [1, 2],
        "write-shuffle-p": [1, None],
        "interval-near-the-top": [1, 1],
        "write-bootstrap": [None, 1],
        "overlapping-intervals": [1, 1],
        "which-test-when": [1, 1],
    },
    13: {
        "chance-of-a-miss": [1, None],
        "items-to-label": [1, 1],
        "worth-switching": [1, 1],
        "any-false-alarm": [1, 1],
        "write-holm": [1, 1],
    },
    14: {
        "write-wins-by-id": [1, 1],
        "gain-in-points": [1, 2],
        "review-the-draft": [1, 1],
        "read-sklearn-array": [1, 1],
    },
    15: {
        "auc-from-scores": [1],
        "calibration-error": [1],
        "which-score-moves": [1],
    },
    16: {
        "effective-sample-size": [1],
        "corrected-t": [1],
        "what-to-repeat": [1],
    },
    17: {
        "span-f1": [1],
        "label-set-f1": [1],
        "write-set-counts": [1],
    },
    18: {
        "unparseable-answers": [1],
        "which-prompt-score": [1],
        "accuracy-on-unseen-items": [1],
    },
    19: {
        "cohens-kappa": [1],
        "noisy-gold-accuracy": [1],
        "what-agreement-means": [1],
    },
}
"""By lesson and id, the version that edition 1, 2, ... sets, or None if it leaves it out."""

REVIEW_ONLY = [
    "spam-recall",
    "spam-accuracy",
    "what-the-gap-shows",
    "choose-the-test",
    "chance-of-a-miss",
]
"""Questions that no lesson sets today, and that review asks once their lesson has been worked."""

REDRAWN = {
    "search-precision": [["total-for-tp", "share-wrong"]],
    "stops-precision": [["total-for-tp"]],
    "stops-recall": [["total-for-tp"], ["tn-for-fn"]],
    "stops-accuracy": [["recall-for-accuracy"], ["fn-for-tn"]],
    "spam-when-rare": [["alarms-from-all-email"]],
    "tune-then-test": [["tuned-on-test", "validation-reported", "not-tuned"]],
    "guessing-by-share": [["only-tp-right"]],
    "always-positive-f1": [["ordinary-mean"]],
    "tail-area": [["short-table"]],
    "accuracy-z": [["sample-variance"]],
    "two-systems-z": [["not-pooled", "pooled-without-weights"]],
    "paired-t": [["variance-for-error"]],
    "shared-test-set-p": [["chi-squared"]],
    "gain-in-points": [["relative-gain"]],
}
"""For a question's version 2, 3, ..., the mistakes that could pass as right in the one before."""
