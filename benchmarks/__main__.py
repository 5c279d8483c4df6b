"""Run every benchmark, or those named, and print a Markdown table for each."""

import argparse
from importlib import import_module

from benchmarks.measure import Line

PARTS = (
    "paths",
    "stars",
    "tours",
    "longest",
    "large",
    "counts",
    "clues",
    "reading",
    "page",
    "first_start",
    "load",
    "failover",
)


def main() -> None:
    from knightweb.solvers.warmup import warm_up

    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part named {unknown.pop()}")
    warm_up()
    for part in parts:
        print(f"\n## {part}\n\n{Line('Work', 'knightweb', 'Times faster than')}")
        print("|---" * 3 + "|")
        for line in import_module(f"benchmarks.{part}").run():
            print(line, flush=True)


if __name__ == "__main__":
    main()
