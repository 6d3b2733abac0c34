"""A new edition of Faces: with sets of your own photos, or with folders to drop them into."""

from pathlib import Path

from pnp.base.errors import Advice
from pnp.deck.albums import Album, filled_up
from pnp.deck.manifests import exists
from pnp.deck.picture_folders import FRAMING, first_table
from pnp.deck.starters import Files, Start, filled, sample_table, toml_string
from pnp.deck.tables import csv_bytes
from pnp.games.faces.state import SPACES

_SAMPLES = Path(__file__).with_name("samples")
_FOR_CHILDREN = 'edition = "children"  # Keeps only the bundled impressions that suit a class.\n'


def start_edition(start: Start) -> tuple[str, Files]:
    start.wishes.refuse("traits")
    impressions = filled(_SAMPLES / "impressions.toml")
    impressions += _FOR_CHILDREN if start.wishes.children else f"# {_FOR_CHILDREN}"
    return (_of_albums if start.albums else _with_empty_folders)(start, impressions)


def _with_empty_folders(start: Start, manifest: str) -> tuple[str, Files]:
    depth = len(start.original.origins)
    table = sample_table(_SAMPLES / "impressions.csv")
    files: Files = {
        "impressions.csv": table.replace(b"my-", b"my%d-" % depth if depth > 1 else b"my-")
    }
    for name in start.original.deck.face_sets:
        folder = f"photos/{name.replace('/', '-').replace('.', '-')}"
        manifest += filled(_SAMPLES / "folder.toml", name=name, cards=folder)
        files[folder] = None
    return manifest, files


def _of_albums(start: Start, impressions: str) -> tuple[str, Files]:
    albums = filled_up(start.albums, len(SPACES), start.reading.problems)
    names = [album.name for album in albums]
    manifest = f"face_sets = [{', '.join(map(toml_string, names))}]  # The sets that are played.\n"
    files: Files = {"impressions.csv": csv_bytes([("id", "text", "count")])}
    for album in albums:
        values = {"name": album.name, "title": album.title, "cards": album.folder}
        manifest += filled(_SAMPLES / "album.toml", **values)
        files |= _album_files(album)
    manifest += impressions
    if dropped := [name for name in start.original.deck.face_sets if name not in names]:
        manifest += "\n# To play with one of these too, delete its section and add it to face_sets."
    for name in dropped:
        manifest += f'\n[[sets]]\nname = {toml_string(name)}\nmode = "drop"\n'
    counts = ", ".join(f"{album.title} {len(album.photos):,}" for album in albums)
    start.reading.problems.note(Advice(f"Photos: {counts}."))
    return manifest, files


def _album_files(album: Album) -> Files:
    files: Files = {f"{album.folder}/{name}": path for name, path in album.photos.items()}
    table = f"{album.folder}/{FRAMING}"
    homes = {path.parent for path in album.photos.values()}
    if len(homes) == 1 and exists(written := homes.pop() / FRAMING):
        return {**files, table: written}
    return {**files, table: first_table(album.photos, album.name)}
