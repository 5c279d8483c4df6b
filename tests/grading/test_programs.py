import csv
import json
import shutil
import subprocess
import sys
from itertools import product

import psutil
import pytest
from click.testing import CliRunner

import knightweb
from knightweb.cli import main
from knightweb.formats.fields import fields_of
from knightweb.grading.batches import batch_of
from knightweb.grading.cases import cases_of, fewest_moves, has_tour, plain
from tests.grading.catalogue import BFS, RIGHT, SLIPS
from tests.support.pages import post
from tests.support.servers import eventually, is_gone

COMPILERS = {"java": "javac", "cpp": "g++"}


def run(*words):
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    return result.exit_code, result.stdout


def report_on(folder, name, source, *options):
    if (tool := COMPILERS.get(name.partition(".")[2])) and not shutil.which(tool):
        pytest.skip(f"there is no {tool}")
    (folder / name).write_text(source)
    code, output = run("test", folder / name, "--json", *options)
    return code, json.loads(output)


def test_the_references_agree_with_the_solvers():
    for case in cases_of("path"):
        assert fewest_moves(case) == knightweb.path(**fields_of(case.puzzle))["length"]
    for size in product(range(1, 6), repeat=2):
        for start in product(*map(range, size)):
            found = knightweb.tour(size=size, start=start)["status"] == "found"
            assert has_tour(*size, start) == found == (plain(*size, start) in cases_of("tour"))


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_passes(tmp_path, name):
    code, reply = report_on(tmp_path, name, RIGHT[name], "--time-limit", 60)
    assert (code, reply["valid"]) == (0, True) and reply["tests"] > 30


@pytest.mark.parametrize(("name", "old", "new", "squares", "words"), SLIPS)
def test_a_slip_is_caught_on_a_smallest_board(tmp_path, name, old, new, squares, words):
    assert old in RIGHT[name]
    limit = 1 if squares is None else 30
    code, reply = report_on(tmp_path, name, RIGHT[name].replace(old, new), "--time-limit", limit)
    failure = reply["failure"]
    assert code == 1 and words in failure["message"]
    assert squares in (None, len("".join(failure["puzzle"]["board"])))
    assert knightweb.read(failure["url"])["puzzle"] == failure["puzzle"]


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("a.py", BFS + "  )", "cannot be loaded"),
        ("a.py", "print(1)", "give --kind"),
        ("a.cpp", "class Solution { int shortestPath( };", "does not compile"),
    ],
)
def test_a_program_that_cannot_be_run_is_no_failure(tmp_path, name, source, words):
    code, reply = report_on(tmp_path, name, source)
    assert code == 2 and words in reply["error"]["message"]


def test_a_missing_compiler_is_named(tmp_path, monkeypatch):
    (tmp_path / "a.java").write_text(RIGHT["a.java"])
    monkeypatch.setenv("PATH", "")
    assert "needs javac" in run("test", tmp_path / "a.java", "--json")[1]


def test_an_endless_command_is_stopped_with_what_it_started(tmp_path):
    script = (
        "import subprocess, sys, time\n"
        "sleeper = [sys.executable, '-c', 'import time; time.sleep(60)']\n"
        "child = subprocess.Popen(sleeper, start_new_session=True)\n"
        "open(sys.argv[1], 'w').write(str(child.pid))\n"
        "time.sleep(60)"
    )
    command = [sys.executable, "-c", script, tmp_path / "pid"]
    code, output = run("test", "--kind", "path", "--time-limit", 1.5, "--", *command)
    assert code == 1 and "still running" in output
    pid = int((tmp_path / "pid").read_text())
    eventually(lambda: not psutil.pid_exists(pid) or is_gone(psutil.Process(pid)), 5)
    flood = run("test", "--kind", "tour", "--", sys.executable, "-c", "while 1: print('x' * 999)")
    assert "printed more than 1 MB" in flood[1]


def test_a_class_gets_a_table(tmp_path):
    (folder := tmp_path / "class" / "ann").mkdir(parents=True)
    (folder / "solution.py").write_text(BFS)
    (folder.parent / "=bo.py").write_text(BFS.replace("return -1", "return 0"), "utf-16")
    (folder.parent / "queue.py").write_text("Sorry")
    (folder.parent / "zoe.py").write_text(f"from queue import Queue  # was shortest_path()\n{BFS}")
    code, output = run("test", folder.parent, "--table", tmp_path / "marks.csv")
    _, *rows = csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    verdicts = [["'=bo.py", "fails"], ["ann", "passes"], ["queue.py", "cannot be run"]]
    verdicts.append(["zoe.py", "passes"])
    assert code == 1 and "2 of 4 pass" in output and [row[:2] for row in rows] == verdicts


def test_the_page_marks_pasted_output(client):
    cases = batch_of("path")
    assert client.get("/test/path.txt").text.startswith(f"{len(cases)}\n1 1\n0\n0 0\n0 0\n")
    right = [f"Case #{n}: {fewest_moves(case)}" for n, case in enumerate(cases, 1)]
    assert "are right." in post(client, "/test", kind="path", answer="\n".join(right)).text
    wrong = " ".join(str(fewest_moves(case) or 2) for case in cases)
    marks = post(client, "/test", kind="path", answer=wrong).text
    assert "fails is 1×1" in marks and "start being the target" in marks and "show=path" in marks
    assert post(client, "/test", kind="path", answer="1 2").status_code == 422


@pytest.mark.parametrize("kind", ["path", "tour"])
def test_an_assignment_holds_together(tmp_path, kind):
    def exit_code(script, *arguments, given):
        return subprocess.run([sys.executable, "-S", script, *arguments], input=given).returncode

    folder = tmp_path / "knight"
    assert run("assignment", "--kind", kind, "-o", folder)[0] == 0
    assert run("assignment", "--kind", kind, "-o", folder)[0] == 2
    for test in sorted(folder.glob("data/*/*.in"))[::7]:
        assert exit_code(folder / "input_validators/validate.py", given=test.read_bytes()) == 42
        for validator in folder.glob("output_validators/*/validate.py"):
            answer = test.with_suffix(".ans").read_bytes()
            assert exit_code(validator, test, "", tmp_path, given=answer) == 42
            assert exit_code(validator, test, "", tmp_path, given=answer + b" 0") == 43
    for verdict, code in (("accepted", 0), ("wrong_answer", 1)):
        (submission,) = folder.glob(f"submissions/{verdict}/*.py")
        assert run("test", "--kind", kind, "--", sys.executable, "-S", submission)[0] == code
