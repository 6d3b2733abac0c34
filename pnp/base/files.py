"""Reading users' files within a limit, and writing ours whole or not at all."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from pnp.base.drafts import Claim, sweep
from pnp.base.errors import Place, PnpError
from pnp.base.limits import MB


def place_of(path: Path) -> Place:
    """A file as the user would name it: relative to the current folder when it is inside."""
    try:
        return Place(str(path.relative_to(Path.cwd())))
    except (ValueError, OSError):
        return Place(str(path))


def read_limited(path: Path, limit: int, kind: str) -> bytes:
    """The bytes of a `kind` of file (such as "table") that may be `limit` bytes at most."""
    try:
        if path.exists() and not path.is_file():
            message = f"this is not a file. Name the {kind} itself."
            raise PnpError(message, place_of(path), kind="not-a-file")
        if (size := path.stat().st_size) > limit:
            raise PnpError(
                f"the file is {size / MB:.1f} MB, and the limit for a {kind} is "
                f"{limit // MB} MB. Make it smaller.",
                place_of(path),
                kind="over-limit",
            )
        return path.read_bytes()
    except (FileNotFoundError, ValueError):
        message = f"there is no such {kind}. Check its name."
        raise PnpError(message, place_of(path), kind="missing-file") from None
    except OSError as error:
        raise PnpError(
            f"the {kind} cannot be read ({error.strerror}). Close it in other programs and "
            "check that you may read it.",
            place_of(path),
            kind="unreadable-file",
        ) from None


def _in_use(path: Path) -> PnpError:
    return PnpError(
        "this file is open in another program, or is read-only. Close it and try again. Nothing "
        "was replaced.",
        place_of(path),
        kind="file-in-use",
    )


def _check_replaceable(path: Path) -> None:
    if path.is_dir():
        message = "a folder has this name. Rename it or write elsewhere."
        raise PnpError(message, place_of(path), kind="cannot-write")
    if path.is_file():
        try:
            path.open("ab").close()
            if sys.platform == "win32":
                # A viewer may let others write to its file, and still not let them replace it.
                path.rename(path)
        except PermissionError:
            raise _in_use(path) from None


def _missing(folder: Path) -> list[Path]:
    """The folders that must be made for this one to exist, outermost first."""
    missing = []
    for each in (folder, *folder.parents):
        if os.path.isdir(each):  # noqa: PTH112
            break
        if os.path.isfile(each):  # noqa: PTH113
            message = "this is a file, where a folder is needed. Choose another name."
            raise PnpError(message, place_of(each), kind="cannot-write")
        missing.append(each)
    return missing[::-1]


class Staging:
    """Files written under temporary names, to take their real names together."""

    def __init__(self, destination: Path, sweeping: bool) -> None:
        self._destination = destination
        self._sweeping = sweeping
        self._drafts: dict[Path, Path] = {}
        self._claims: dict[Path, Claim] = {}
        self._made: list[Path] = []

    def _make(self, folder: Path) -> None:
        for each in _missing(folder):
            with suppress(FileExistsError):
                each.mkdir()
                self._made.append(each)

    def claim(self, folder: Path) -> Claim:
        if folder not in self._claims:
            self._make(folder)
            if self._sweeping:
                sweep(folder)
            try:
                self._claims[folder] = Claim(folder)
            except FileNotFoundError:
                # Another run has just taken away the empty folder that it had made.
                self._make(folder)
                self._claims[folder] = Claim(folder)
        return self._claims[folder]

    def _new_name(self, path: Path) -> Path:
        """In the destination itself if possible: a later run looks there for what we leave."""
        if self._destination in path.parent.parents:
            claim, missing = self.claim(self._destination), _missing(path.parent)
            nearest = missing[0].parent if missing else path.parent
            if nearest.stat().st_dev == self._destination.stat().st_dev:
                return claim.new_name()
        return self.claim(path.parent).new_name()

    def draft(self, path: Path) -> Path:
        """Where to write what will become `path`."""
        if path not in self._drafts:
            name = self._new_name(path)
            _check_replaceable(path)
            self._drafts[path] = name
        return self._drafts[path]

    def write(self, path: Path, data: bytes) -> None:
        self.draft(path).write_bytes(data)

    def _spare(self, path: Path) -> Path | None:
        """A second name for the file that is there now, so that it can be put back."""
        if not os.path.lexists(path):
            return None
        spare = self._new_name(path)
        try:
            os.link(path, spare)
        except OSError:
            from shutil import copy2

            copy2(path, spare, follow_symlinks=False)
        return spare

    def commit(self) -> None:
        several = len(self._drafts) > 1
        for path in self._drafts:
            _check_replaceable(path)
            self._make(path.parent)
        spares = {path: self._spare(path) for path in self._drafts if several}
        try:
            for path, draft in self._drafts.items():
                try:
                    draft.replace(path)
                except PermissionError:
                    if path.exists():
                        raise _in_use(path) from None
                    raise
        except BaseException:
            for path, spare in spares.items():
                if not self._drafts[path].exists():
                    with suppress(OSError):
                        spare.replace(path) if spare else path.unlink()
            raise

    def tidy(self) -> None:
        for claim in self._claims.values():
            claim.release()
        # Only those that stayed empty will go.
        for folder in reversed(self._made):
            with suppress(OSError):
                folder.rmdir()


@contextmanager
def staged(destination: Path, sweeping: bool = True) -> Iterator[Staging]:
    """Replace the drafted files when the block ends well, and none of them when it does not."""
    staging = Staging(destination, sweeping)
    try:
        yield staging
        staging.commit()
    except OSError as error:
        fix = "Free some space" if error.errno == errno.ENOSPC else "Check that you may write there"
        raise PnpError(
            f"cannot write here ({error.strerror}). {fix}, or choose another place.",
            place_of(destination),
            kind="cannot-write",
        ) from None
    finally:
        staging.tidy()


def check_writable(folder: Path) -> None:
    """Find out before long work that its files could not be saved. Leaves nothing behind."""
    with staged(folder) as staging:
        staging.claim(folder)


# The cache writes thousands of files, and must not list its folder for each.
_sweep_once = lru_cache(maxsize=64)(sweep)


def write_whole(path: Path, data: bytes) -> None:
    _sweep_once(path.parent.absolute())
    with staged(path, sweeping=False) as staging:
        staging.write(path, data)
