"""The tutorial, followed to the letter."""

import queue
import re
import subprocess
import sys
import threading
from pathlib import Path

from PIL import Image

from tests.printed import difference, page_texts
from tools.examples import Command, File, Picture, page, steps
from tools.redraw import drawn, shown
from tools.stand_ins import save_tutorial_photos


def drop_photo(path):
    Path(path).parent.mkdir(exist_ok=True)
    Image.new("RGB", (750, 1050), "teal").save(path)


def watch(arguments):
    """Save well, badly and well again while the preview is watching."""
    table, picture = Path("party/cards.csv"), Path("output/preview.png")
    good = table.read_text("utf-8")
    command = [sys.executable, "-c", "from pnp.cli.main import main; main()", *arguments]
    lines = queue.Queue()

    def wait_for(words):
        while words not in lines.get(timeout=60):
            pass

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:
        reader = threading.Thread(target=lambda: [lines.put(line) for line in process.stdout])
        reader.start()
        try:
            wait_for("Drew 3 cards")
            first = picture.read_bytes()
            save(table, good.replace("teal", "tael"))
            wait_for('Did you mean "teal"?')
            assert picture.read_bytes() == first
            save(table, good.replace("teal", "navy"))
            wait_for("Drew 3 cards")
            assert picture.read_bytes() != first
        finally:
            process.terminate()
            reader.join()


def save(path, text):
    draft = path.with_name(".draft")
    draft.write_text(text, "utf-8")
    draft.replace(path)


def printed(path):
    return " ".join(page_texts(path))


def test_every_step_works_and_looks_as_pictured(pnp):
    drop_photo("photos/beach.jpg")
    save_tutorial_photos()
    for step in steps("tutorial.md"):
        match step:
            case File():
                step.save()
            case Picture(name):
                assert difference(drawn(name), shown(name)) < 2, "python -m tools.redraw"
            case Command(arguments) if "--watch" in arguments:
                watch(arguments)
            case Command(arguments):
                if "--changed" in arguments:
                    drop_photo("family/photos/the-millers/Rex.jpg")
                result = pnp(*arguments)
                assert (result.code, result.err) == (0, ""), arguments

    for path in re.findall(r"`(output/[^`]+)`", page("tutorial.md")):
        assert Path(path).exists()
    assert "Oma Käthe" in printed("output/family/family-cards.pdf")
    assert "For Oma, at 80" in printed("output/family/family-box.pdf")
    (changed,) = Path("output/family").glob("*changed*cards.pdf")
    assert all(words in printed(changed) for words in ("Has a shed", "irons the dog", "Rex"))
    assert "Oma" not in printed(changed)
    assert "biscuit tin" in printed("output/office/office-cards.pdf")
    assert "Stand still until" in printed("output/dares-cards.pdf")
    assert pnp("score", "status", "--json").json["positions"] == {"Ada": 0, "Ben": 0, "Cleo": 0}
