"""Reading users' files within a limit, and writing ours whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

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
            raise PnpError(f"this is not a file. Name the {kind} itself.", place_of(path))
        if (size := path.stat().st_size) > limit:
            raise PnpError(
                f"the file is {size / MB:.1f} MB, and the limit for a {kind} is "
                f"{limit // MB} MB. Make it smaller.",
                place_of(path),
            )
        return path.read_bytes()
    except (FileNotFoundError, ValueError):
        raise PnpError(f"there is no such {kind}. Check its name.", place_of(path)) from None
    except OSError as error:
        raise PnpError(
            f"the {kind} cannot be read ({error.strerror}). Close it in other programs and "
            "check that you may read it.",
            place_of(path),
        ) from None


class Staging:
    """Files written under temporary names, to take their real names together."""

    def __init__(self) -> None:
        self.drafts: dict[Path, Path] = {}

    def draft(self, path: Path) -> Path:
        """Where to write what will become `path`."""
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError:
            if file := next(filter(os.path.isfile, path.parents), None):
                message = "this is a file, where a folder is needed. Choose another name."
                raise PnpError(message, place_of(file)) from None
            raise
        if path.is_dir():
            raise PnpError("a folder has this name. Rename it or write elsewhere.", place_of(path))
        if path.exists():
            # Windows locks a PDF that a viewer has open: find out before any file is replaced.
            path.open("ab").close()
        return self.drafts.setdefault(path, path.with_name(f".{os.urandom(6).hex()}.part"))

    def write(self, path: Path, data: bytes) -> None:
        self.draft(path).write_bytes(data)


@contextmanager
def staged(destination: Path) -> Iterator[Staging]:
    """Replace the drafted files when the block ends well, and none of them when it does not."""
    staging = Staging()
    try:
        yield staging
        for path, draft in staging.drafts.items():
            draft.replace(path)
    except OSError as error:
        raise PnpError(
            f"cannot write here ({error.strerror}). Close the files in other programs, free some "
            "space, or choose another place.",
            place_of(destination),
        ) from None
    finally:
        for draft in staging.drafts.values():
            with suppress(OSError):
                draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    with staged(path) as staging:
        staging.write(path, data)
