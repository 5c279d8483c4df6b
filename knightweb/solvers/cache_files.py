"""numba's files of compiled kernels, which a full disk or a power cut can leave cut short."""

import pickletools
from collections import deque
from collections.abc import Iterable
from pathlib import Path

PICKLES = {".nbi": 2, ".nbc": 1}  # in each sort of file, one after another


def _is_whole(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            for _ in range(PICKLES[path.suffix]):
                deque(pickletools.genops(file), 0)
    except ValueError:
        return False
    except FileNotFoundError:  # another worker has found it damaged
        return False
    return True


def remove_damaged(folders: Iterable[str]) -> bool:
    """Says whether there were any. numba compiles again whatever has no file."""
    paths = [path for folder in folders for path in Path(folder).glob("*.nb[ic]")]
    damaged = [path for path in paths if not _is_whole(path)]
    for path in damaged:
        path.unlink(missing_ok=True)
    return bool(damaged)
