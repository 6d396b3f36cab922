"""Warnings that point at the user's call, however deep in the package they arise."""

import inspect
import warnings


def warn(message: str | Warning) -> None:
    frame, level = inspect.currentframe(), 1
    while frame is not None and str(frame.f_globals.get("__name__")).startswith("course_eval."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
