import os
import shutil
import subprocess
import sys
from pathlib import Path

from knightweb.solvers import kernels

LIST_UNLOADED = """
import sys
from knightweb.solvers.dispatch import Kernel
from knightweb.solvers.warmup import warm_up
warm_up()
for name, module in list(sys.modules.items()):
    for kernel in vars(module).values() if name.startswith("knightweb") else ():
        if isinstance(kernel, Kernel) and kernel.compiled.targetoptions.get("_nrt", True):
            print(f"{kernel.__module__}.{kernel.__name__}", kernel.versions)
"""


def run(script, **environment):
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, text=True, env=os.environ | environment).splitlines()


def test_warming_up_loads_every_kernel_so_that_no_search_waits_for_the_compiler():
    loaded = dict(line.split() for line in run(LIST_UNLOADED))
    assert len(loaded) > 20
    assert [name for name, versions in loaded.items() if versions == "0"] == []


def test_kernels_run_where_no_cache_can_be_written():
    script = "from knightweb.solvers.paths.astar import fewest_moves as f; print(f(0, 2, 1, 2))"
    # With only this locator and no folder given to it, numba has nowhere to write.
    nowhere = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator", "NUMBA_CACHE_DIR": ""}
    assert run(script, **nowhere) == ["2"]


def test_a_change_to_a_kernel_renames_the_cache_of_those_that_can_call_it(tmp_path):
    package, nothing = Path(kernels.__file__).parents[1], shutil.ignore_patterns("__pycache__")
    copy = shutil.copytree(package, tmp_path / "knightweb", ignore=nothing)
    with (copy / "solvers/tours/loops/strands.py").open("a") as source:
        source.write("NOBODY = -2\n")
    caller, stranger = "knightweb.solvers.tours.loops.merging", "knightweb.solvers.paths.bfs"
    assert kernels.roll.__qualname__.endswith(kernels.source_hash(kernels.__name__, tmp_path))
    assert kernels.source_hash(caller, tmp_path) != kernels.source_hash(caller)
    assert kernels.source_hash(stranger, tmp_path) == kernels.source_hash(stranger)


def test_a_cache_file_that_was_cut_short_is_compiled_again(tmp_path):
    script = "from knightweb.solvers.paths.astar import fewest_moves as f; print(f(0, 2, 1, 2))"
    for sort in ("nbi", "nbc"):
        assert run(script, NUMBA_CACHE_DIR=str(tmp_path)) == ["2"]
        damaged = next(tmp_path.rglob(f"*fewest_moves*.{sort}"))
        damaged.write_bytes(damaged.read_bytes()[:100])
    assert run(script, NUMBA_CACHE_DIR=str(tmp_path)) == ["2"]
    assert damaged.stat().st_size > 100
