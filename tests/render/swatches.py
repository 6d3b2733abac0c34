"""Colours, pictures and layers that are easy to find again on a printed card."""

import pytest
from PIL import Image

RED, BLUE, LIME, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (0, 255, 0), (255, 255, 255), (0, 0, 0)
RECT = 'type = "rect", fill = "red"'


def layers(*each):
    return "layers = [\n" + "".join(f"{{ {keys} }},\n" for keys in each) + "]\n"


def about(*millimetres):
    return pytest.approx(millimetres, abs=0.45)


def halves(name, size=(800, 400)):
    """A picture that is red on the left and blue on the right."""
    picture = Image.new("RGB", size, RED)
    picture.paste(BLUE, (size[0] // 2, 0, *size))
    picture.save(name)


def framed(name, size, rim):
    """A blue picture with a red rim this many pixels wide."""
    picture = Image.new("RGB", size, RED)
    picture.paste(BLUE, (rim, rim, size[0] - rim, size[1] - rim))
    picture.save(name)
