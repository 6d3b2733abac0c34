"""A face-down card keeps its secret, although thin paper lets its front show through."""

import io

import numpy as np
import pytest
from PIL import Image, ImageFilter, ImageOps

from pnp.scan.codes import read_codes
from tests.scan.camera import INK, PAPER, box_of

CONTRASTS = (0.1, 0.15, 0.2, 0.25)


def face_down(front, back, contrast, drift=(0, 0)):
    """`drift` is how many dots the printer has shifted the back."""
    through = 1 - contrast * (1 - np.asarray(ImageOps.mirror(front)) / 255)
    back = back.resize(front.size).rotate(0, translate=drift, fillcolor=255)
    printed = INK + np.asarray(back) / 255 * (PAPER - INK)
    return Image.fromarray((printed * through).astype(np.uint8))


def decodes(card):
    """From close up or from the table, as it is or in a mirror."""
    near = ImageOps.expand(card.filter(ImageFilter.GaussianBlur(1)), 40, PAPER)
    far = near.resize((near.width * 2 // 3, near.height * 2 // 3), Image.Resampling.BOX)
    for view in (near, ImageOps.mirror(far)):
        file = io.BytesIO()
        view.save(file, "JPEG", quality=95)
        if read_codes(file.getvalue()):
            return True
    return False


def secret_cards(deck):
    box = box_of(deck)
    if deck == "faces":
        ids = [f"choice-{colour}-{colour % 6 + 1}" for colour in range(1, 9)]
    else:
        ids = box.ids("suspects", "evidence", "actions")[::7]
    return {id: (box.cut(id), box.cut(id, "back")) for id in ids}


@pytest.mark.parametrize("deck", ["faces", "face-crime"])
def test_the_pattern_on_the_back_is_what_hides_the_code(deck):
    cards = secret_cards(deck)
    assert len(cards) >= 6
    for id, (front, back) in cards.items():
        blank = Image.new("L", front.size, 255)
        for contrast in CONTRASTS:
            assert decodes(face_down(front, blank, contrast)), (id, contrast)
            assert not decodes(face_down(front, back, contrast)), (id, contrast)
        for drift in ((24, 24), (-24, -24), (24, -24)):
            assert not decodes(face_down(front, back, max(CONTRASTS), drift)), (id, drift)
