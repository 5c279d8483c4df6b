"""The docs are true of the code."""

import doctest
import re
from dataclasses import fields
from pathlib import Path

import pytest

import knightweb
from knightweb.formats.links.address import View
from knightweb.puzzle.sets import Attempt
from knightweb.puzzle.verdicts import Why
from knightweb.settings import Settings

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"


def test_the_python_examples_run_and_show_every_public_name():
    failed, tried = doctest.testfile(str(DOCS / "python.md"), module_relative=False)
    assert (failed, tried > 10) == (0, True)
    assert all(name in (DOCS / "python.md").read_text() for name in knightweb.__all__)


def test_every_setting_is_in_the_table_with_its_default():
    rows = re.findall(
        r"^\| `(\w+)` \| ([\d,]+|None) \| (.*) \|$", (DOCS / "hosting.md").read_text(), re.M
    )
    shown = {s: "None" if s.default == "" else f"{s.default:,}" for s in fields(Settings)}
    assert rows == [(s.name, default, s.metadata["help"]) for s, default in shown.items()]


def test_every_reason_and_link_parameter_is_explained():
    assert [why for why in Why if f"`{why}`" not in (DOCS / "reasons.md").read_text()] == []
    links = (DOCS / "links.md").read_text()
    parts = [part for part in (*fields(View), *fields(Attempt)) if part.name != "answer"]
    assert [part.name for part in parts if f"`{part.name}" not in links] == []


def test_the_sample_puzzle_file_opens_and_its_answer_is_right():
    saved = re.search(r"```json(.*?)```", (DOCS / "formats.md").read_text(), re.S)[1]
    assert knightweb.check(**knightweb.read(saved)["puzzle"], kind="path", answer=saved)["valid"]


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / (file or page.name)
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("page", ["architecture.md", "extending.md"])
def test_the_maintainers_pages_name_only_what_exists(page):
    files = [
        path
        for top in ("knightweb", "static", "templates", "tests", "scripts")
        for path in (ROOT / top).rglob("*")
        if "__pycache__" not in path.parts
    ]
    files += ROOT.glob("*.*")
    paths = " ".join(path.as_posix() + "/" * path.is_dir() for path in files)
    source = " ".join(
        path.read_text(encoding="utf-8")
        for path in files
        if path.suffix in (".py", ".js", ".html") and "tests" not in path.relative_to(ROOT).parts
    )
    for name in re.findall(r"(?<!`)`([A-Za-z][\w./]*)`", (DOCS / page).read_text(encoding="utf-8")):
        is_word = all(re.search(rf"\b{part}\b", source) for part in name.split("."))
        assert f"/{name}" in paths or ("/" not in name and is_word), name
