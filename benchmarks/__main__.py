"""Runs the benchmarks that are named, or all of them, and fails if any misses a target."""

import argparse
import importlib
import sys

NAMES = (
    "compute",
    "readers",
    "sliders",
    "lessons",
    "grading",
    "challenge",
    "site",
    "browser",
    "quiz",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"there is no benchmark {unknown[0]!r}; choose from {', '.join(NAMES)}")
    missed = []
    for name in names:
        print(f"\n== {name} ==", flush=True)
        # Imported only when asked for, because each needs tools that the others do not.
        if not importlib.import_module(f"benchmarks.{name}").main():
            missed.append(name)
    print(f"\nMissed: {', '.join(missed)}." if missed else "\nEvery target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
