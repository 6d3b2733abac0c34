"""Hidden files that a run writes before they take their names, and those that dead runs left."""

import os
import re
import sys
import time
from contextlib import suppress
from pathlib import Path

_OURS = re.compile(r"\.([0-9a-f]{12})(-[0-9]+)?\.part")
_SURELY_ENDED = 24 * 60 * 60


def _lock(descriptor: int) -> None:
    """The system lets go however the run ends. On Windows, having the file open is the lock."""
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class Claim:
    """One run's drafts in one folder. An empty file, held open, shows that the run is alive."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._named: list[Path] = []
        while not self._take():
            os.close(self._descriptor)

    def _take(self) -> bool:
        """False if another run's sweep came between making the file and locking it."""
        self._token = os.urandom(6).hex()
        self._path = self._folder / f".{self._token}.part"
        self._descriptor = os.open(self._path, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o666)
        try:
            _lock(self._descriptor)
        except BlockingIOError:
            return False
        except OSError:
            # Some network drives have no locks. There, a sweep goes by age.
            pass
        return self._path.exists()

    def new_name(self) -> Path:
        self._named.append(self._folder / f".{self._token}-{len(self._named)}.part")
        return self._named[-1]

    def release(self) -> None:
        for path in self._named:
            with suppress(OSError):
                path.unlink()
        os.close(self._descriptor)
        with suppress(OSError):
            self._path.unlink()


def _remove_if_ended(claim: Path) -> bool:
    """Whether the run that made this claim is over."""
    try:
        with claim.open("rb+") as file:
            status = os.fstat(file.fileno())
            old = time.time() - status.st_mtime > _SURELY_ENDED
            # With something in it, this is the draft of a release that took no locks.
            if status.st_size and not old:
                return False
            try:
                _lock(file.fileno())
            except OSError as error:
                if isinstance(error, BlockingIOError) or not old:
                    return False
            if sys.platform != "win32":
                claim.unlink()
        claim.unlink(missing_ok=True)
    except OSError as error:
        return isinstance(error, FileNotFoundError)
    return True


def sweep(folder: Path) -> None:
    """Remove the drafts of runs that were killed."""
    runs: dict[str, list[str]] = {}
    with suppress(OSError):
        for name in os.listdir(folder):  # noqa: PTH208
            if match := _OURS.fullmatch(name):
                runs.setdefault(match[1], []).append(name)
    for token, names in runs.items():
        if _remove_if_ended(folder / f".{token}.part"):
            for name in names:
                with suppress(OSError):
                    (folder / name).unlink()
