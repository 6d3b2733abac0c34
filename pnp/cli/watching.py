"""Waiting for a deck's files to be saved, and a page that shows each new picture."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from watchfiles import Change, watch

_PAGE = """<!doctype html>
<meta charset="utf-8"><title>pnp preview</title>
<body style="margin:0;background:#c8ccd0;text-align:center">
<img src="{name}" alt="The cards" style="max-width:100%">
<script>
const shown = document.querySelector("img"), address = shown.getAttribute("src");
(function refresh() {{
  const next = new Image();
  next.onload = () => {{ shown.src = next.src; setTimeout(refresh, 200); }};
  next.onerror = () => setTimeout(refresh, 200);
  next.src = address + "?" + Date.now();
}})();
</script>
"""


def live_page(picture: Path) -> bytes:
    return _PAGE.format(name=escape(quote(picture.name))).encode()


def saves(folders: Sequence[Path], ours: Sequence[Path]) -> Iterator[list[Path]]:
    """Yield once watching has begun, and then the files of each save, except our own."""
    skipped = {path.resolve() for path in ours}

    def matters(change: Change, name: str) -> bool:
        path = Path(name)
        hidden = path.name.startswith((".", "~$")) or ".git" in path.parts
        return not (hidden or path in skipped or path.is_dir())

    changes = watch(
        *(folder.resolve() for folder in folders),
        watch_filter=matters,
        step=20,
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for round_number, changed in enumerate(changes):
        if changed or not round_number:
            yield [Path(name) for _, name in changed]
