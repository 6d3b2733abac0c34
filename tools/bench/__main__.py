"""`make bench`: every target of docs/figures.md, measured. Name parts to run only those.

PNP_BENCH names a folder in which to keep the workloads (about 550 MB) between runs.
PROTOGRAF_PYTHON names a Python that has protograf, if this one has not.
"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from pnp.render.cores import cores
from tests.oversized import ACCIDENTS, CASES
from tests.printed import ink_used, page_texts
from tools.bench import photos, workloads
from tools.bench import table as table_server
from tools.bench.processes import PNP, Run, run, side_by_side

HERE = Path(__file__).parent
missed = []


def report(what, figure, unit="", most=None, least=None, detail=""):
    met = (most is None or figure <= most) and (least is None or figure >= least)
    target = f"at most {most}" if most is not None else f"at least {least}" if least else ""
    verdict = "" if not target else "ok" if met else "MISSED"
    print(f"{what:54} {figure:8.2f} {unit:3} {target:14} {verdict:6} {detail}".rstrip(), flush=True)
    missed.extend([] if met else [what])


def build(folder, deck, *options, home=None):
    return run([*PNP, "build", deck, "--out", folder / "out", "--paper", "a4", *options], home)


def floor(folder, table):
    return run([sys.executable, HERE / "floor.py", table, folder / "floor.pdf"])


def against_floor(what, ours, theirs, figure, most):
    ours, theirs = getattr(ours, figure), getattr(theirs, figure)
    report(
        f"{what}: {figure} / floor",
        ours / theirs,
        "x",
        most,
        detail=f"{ours:.2f} s / {theirs:.2f} s",
    )


def box(folder):
    def printed(ink, *options):
        out = folder / "-".join(("box", ink, *options))
        run([*PNP, "build", "--out", out, "--paper", "a4", "--ink", ink, *options])
        return sorted(out.glob("*.pdf"))

    def ink(paths):
        return sum(ink_used(path, len(page_texts(path))) for path in paths)

    full, fronts = printed("full"), ("--backs", "none")
    report("The Faces box: all files", sum(path.stat().st_size for path in full) / 1e6, "MB", 4)
    report("Low ink / full", ink(printed("low")) / ink(full), "x", 0.5)
    share = ink(printed("low", *fronts)) / ink(printed("full", *fronts))
    report("Low ink / full, with no backs", share, "x")


def cards(folder):
    tables = {count: workloads.table(folder, count, "link") for count in (500, 5000, 50_000)}
    ours = {
        count: partial(build, folder, table, "--backs", "none") for count, table in tables.items()
    }
    small, small_floor, faces = side_by_side(
        7, ours[500], partial(floor, folder, tables[500]), partial(build, folder, "faces")
    )
    against_floor("500 QR cards", small, small_floor, "cpu", 1.5)
    against_floor("The Faces box", faces, small_floor, "cpu", 3.5)
    python = os.environ.get("PROTOGRAF_PYTHON", sys.executable)
    if subprocess.run([python, "-c", "import protograf"], capture_output=True).returncode:
        print("protograf is not installed, so it is not compared.")
    else:
        peer = [python, HERE / "peer.py", tables[500], folder / "peer.pdf"]
        again, theirs = side_by_side(3, ours[500], partial(run, peer))
        detail = f"{theirs.cpu:.2f} s / {again.cpu:.2f} s"
        report(
            "500 QR cards: protograf's cpu / ours",
            theirs.cpu / again.cpu,
            "x",
            least=10,
            detail=detail,
        )
    medium, medium_floor = side_by_side(5, ours[5000], partial(floor, folder, tables[5000]))
    against_floor("5,000 QR cards", medium, medium_floor, "cpu", 1.1)
    against_floor(f"5,000 QR cards on {cores()} cores", medium, medium_floor, "wall", 0.7)
    report("5,000 QR cards: memory", medium.megabytes, "MB", 200)
    large = ours[50_000]()
    report(
        "50,000 QR cards: cpu / 5,000's",
        large.cpu / medium.cpu,
        "x",
        11,
        detail=f"{large.cpu:.1f} s",
    )
    growth = large.megabytes / medium.megabytes
    report("50,000 QR cards: memory / 5,000's", growth, "x", 11, detail=f"{large.megabytes:.0f} MB")


def pictures(folder):
    workloads.photos(folder, 200)
    table = workloads.table(folder, 200, "image")
    ours = partial(build, folder, table, "--backs", "none")
    cold, theirs = side_by_side(3, ours, partial(floor, folder, table))
    against_floor("200 photos", cold, theirs, "wall", 0.7)
    report(
        "200 photos: PDF", (folder / "out" / "image200-cards.pdf").stat().st_size / 1e6, "MB", 20
    )
    report("200 photos: memory", cold.megabytes, "MB", 400)

    def edited():
        table.write_text(table.read_text().replace(".,#", " again.,#", 1))
        return ours(home=folder / "warm")

    ours(home=folder / "warm")
    against_floor("200 photos after a text edit", *side_by_side(5, edited), theirs, "wall", 0.15)


def _save_to_picture(folder, deck, edited, old):
    picture, text, times = folder / "out" / "watched.png", edited.read_text("utf-8"), []
    command = [*PNP, "preview", deck, "--watch", "--out", picture]
    environment = os.environ | {"PNP_HOME": str(folder / "warm")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as watcher:
        try:
            drawn = (line for line in watcher.stdout if line.startswith("Drew"))
            next(drawn)
            for n in range(7):
                time.sleep(0.3)
                start = time.perf_counter()
                edited.write_text(text.replace(old, f"{old} {n}", 1), "utf-8")
                next(drawn)
                times.append(time.perf_counter() - start)
        finally:
            watcher.terminate()
    return statistics.median(times)


def watch(folder):
    with tempfile.TemporaryDirectory() as scratch:
        table, edition = workloads.table(Path(scratch), 54, "link"), Path(scratch, "edition")
        report("preview --watch, 54 cards", _save_to_picture(folder, table, table, "the"), "s", 0.3)
        run([*PNP, "new", edition, "--from", "faces"])
        seconds = _save_to_picture(folder, edition, edition / "impressions.csv", "The one who")
        report("preview --watch, a whole Faces edition", seconds, "s", 0.2)


def _thousand_games(folder):
    return workloads.games(folder, 1000, partial(run, [*PNP, "score", "new", *"ABCDEFGH"]))


def commands(folder):
    home = _thousand_games(folder)
    for words in (["--help"], ["score", "status"]):
        (result,) = side_by_side(15, partial(run, [*PNP, *words], home))
        report(f"pnp {' '.join(words)}, 1,000 games stored", result.wall, "s", 0.25)


def limits(folder):
    runs = {}
    for case in CASES:
        with tempfile.TemporaryDirectory() as scratch:
            runs[case.__name__] = run([*PNP, *case(Path(scratch))[0]], cap=10**9, code=1)
    slowest = max(runs, key=lambda name: runs[name].wall)
    report("The slowest refusal, under a cap of 1 GB", runs[slowest].wall, "s", 5, detail=slowest)


def scanning(folder):
    read = photos.measure()
    report(
        "Of 100 table photos, those with all eight picks", read["photos_with_all_picks"], least=98
    )
    report("Wrong picks", read["wrong_picks"], most=0)
    report("Faces placed", 100 * read["share_of_faces_placed"], "%")
    report("Faces misplaced", read["faces_misplaced"], most=0)
    report("Impressions read", read["impressions_read"])
    median = f"median {read['median_seconds']:.2f} s"
    report("The slowest photo: cpu", read["worst_seconds"], "s", 1, detail=median)


def server(folder):
    report("A move reaches 50 open pages", table_server.measure(), "s", 0.3)


def exports(folder):
    for kind in ("png", "tts"):
        command = [*PNP, "export", kind, "faces", "--out", folder / "out" / kind]
        (result,) = side_by_side(3, partial(run, command))
        report(f"Faces, export {kind}", result.wall, "s", detail=f"{result.cpu:.1f} s of cpu")


def studio(folder):
    from tools.bench.studio import measure

    figures = measure()
    report("The studio shows an edit, 60 cards", figures["edit"], "s", 0.1)
    report("The studio shows an edit, 5,000 cards", figures["edit_in_large"], "s", 0.1)
    page = f"{figures['page']:.2f} s of that in the page"
    report("The studio opens 5,000 cards", figures["opened"], "s", 2, detail=page)


def accidents(folder):
    def cost(what, result, seconds=None, megabytes=None):
        report(what, result.wall, "s", seconds)
        report(f"{what}: memory", result.megabytes, "MB", megabytes)

    for case in ACCIDENTS:
        with tempfile.TemporaryDirectory() as scratch:
            result = run([*PNP, *case(Path(scratch))[0]])
        cost(case.__name__.replace("_", " ").capitalize(), result, 3, 200)
    cost("A PNG of 100 MP with alpha", build(folder, workloads.huge_png(folder)))
    export = [*PNP, "score", "export", "--all", "--out", folder / "out" / "games.xlsx"]
    cost("score export --all, 1,000 games", run(export, _thousand_games(folder)))
    report("An unknown code, with 25 decks", table_server.unknown_code(), "s", 0.3)
    for photo in workloads.huge_photos(folder):
        seconds, megabytes = table_server.uploads(photo)
        what = f"Three uploads of 200 MP, {photo.suffix}"
        cost(what, Run(seconds, 0, megabytes, 0, ""))


def main(names):
    making = (box, cards, pictures, exports, watch, studio)
    parts = {
        part.__name__: part for part in (*making, commands, limits, accidents, scanning, server)
    }
    if unknown := set(names) - parts.keys():
        sys.exit(f"There is no part {', '.join(unknown)}. Choose from: {', '.join(parts)}.")
    # As pip does when it installs, and as it has done for the floor's libraries.
    compileall.compile_dir(HERE.parents[1] / "pnp", quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(os.environ.get("PNP_BENCH") or scratch).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        for name in names or parts:
            parts[name](folder)
    sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
