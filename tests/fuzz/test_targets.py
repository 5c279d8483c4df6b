import pytest

from tests.fuzz.targets import SEEDS, TARGETS

FOUND = {"links": [], "boards": [], "answers": []}


@pytest.mark.parametrize("name", TARGETS)
def test_the_seeds_their_halves_and_past_finds_pass(name):
    inputs = [*SEEDS[name](), *FOUND[name]]
    assert len(inputs) > 2
    for data in inputs:
        for part in (data, data[: len(data) // 2], data[len(data) // 2 :]):
            TARGETS[name](part)
