"""Fuzz the link decoder or the readers with atheris. See docs/extending.md.

python -m tests.fuzz.fuzz links -max_total_time=60
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["knightweb"]):
    from tests.fuzz.targets import SEEDS, TARGETS

if __name__ == "__main__":
    name, *options = sys.argv[1:]
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS[name]()):
            Path(corpus, str(number)).write_bytes(seed)
        limits = ["-timeout=5", "-rss_limit_mb=1024", "-max_total_time=60"]
        atheris.Setup([sys.argv[0], corpus, *limits, *options], TARGETS[name])
        atheris.Fuzz()
