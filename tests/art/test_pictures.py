import io
import os
import random
import shutil
import struct
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageDraw

from pnp.art import photos, pictures
from pnp.art.cropping import Framing, Window
from pnp.art.pictures import load_picture, open_photo
from pnp.base.errors import PnpError
from pnp.base.lengths import Size
from pnp.base.pictures import is_picture, picture_kind
from tests.art.looking import look, near

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
INCH = Size(25.4, 25.4)
HEIC = Path(__file__).with_name("sideways.heic")


def flag(width=120, height=80):
    image = Image.new("RGB", (width, height), WHITE)
    image.paste(RED, (0, 0, width // 2, height // 2))
    image.paste(GREEN, (width // 2, 0, width, height // 2))
    image.paste(BLUE, (0, height // 2, width // 2, height))
    return image


def is_flag(image):
    quarters = [(x * image.width // 4, y * image.height // 4) for y in (1, 3) for x in (1, 3)]
    return image.width > image.height and all(
        near(image.getpixel(spot), colour)
        for spot, colour in zip(quarters, (RED, GREEN, BLUE, WHITE), strict=True)
    )


def photo(width, height):
    specks = Image.frombytes("RGB", (90, 120), random.Random(1).randbytes(90 * 120 * 3))
    return specks.resize((width, height), Image.Resampling.BILINEAR)


def saved(image, kind="PNG", **options):
    path = Path("picture.dat")
    image.save(path, kind, **options)
    return path


def shown(path, fit="whole", **options):
    return look(load_picture(path, INCH, fit, **options))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WebP", "TIFF", "GIF", "BMP", "AVIF"])
def test_each_kind_is_known_by_content(kind):
    path = saved(flag(), kind)
    assert picture_kind(path.read_bytes()) == kind
    assert is_picture(path)
    assert is_flag(shown(path))


def test_a_sideways_heic_is_turned_once():
    assert is_flag(shown(HEIC))
    assert is_flag(open_photo(HEIC.read_bytes()))


@pytest.mark.parametrize(
    ("head", "kind"),
    [
        (b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- drawn -->\n<svg>', "SVG"),
        ("<svg xmlns=''>".encode("utf-16"), "SVG"),
        (b"<html><svg>", None),
        (b"title,text\n<svg>,x", None),
        (b"\0\0\0\1Bud1", None),
        (b"\0\0\0\x18ftypmp42", None),
        (b"", None),
    ],
)
def test_other_files_are_told_apart(head, kind):
    assert picture_kind(head) == kind


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WebP", "TIFF"])
@pytest.mark.parametrize("orientation", range(2, 9))
def test_every_rotation_comes_upright(kind, orientation):
    turn = ["FLIP_LEFT_RIGHT", "ROTATE_180", "FLIP_TOP_BOTTOM", "TRANSPOSE", "ROTATE_90"]
    turn = [*turn, "TRANSVERSE", "ROTATE_270"][orientation - 2]
    exif = Image.Exif()
    exif[0x0112] = orientation
    path = saved(flag(240, 160).transpose(Image.Transpose[turn]), kind, exif=exif)
    small = shown(path, dpi=60)
    assert small.size == (60, 40)
    assert is_flag(small)
    assert is_flag(open_photo(path))


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("P", "PNG")])
def test_other_colour_modes(mode, kind):
    assert is_flag(shown(saved(flag().convert(mode), kind)))


@pytest.mark.parametrize(("mode", "kind"), [("I;16", "PNG"), ("I;16", "TIFF"), ("I;16B", "TIFF")])
def test_sixteen_bit_grey_keeps_its_tone(mode, kind):
    path = saved(Image.new(mode, (40, 40), 0x4040), kind)
    assert shown(path).getpixel((5, 5)) == (64, 64, 64)


def test_a_colour_profile_is_applied_and_a_damaged_one_ignored():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "swap".encode("utf-16-be"))
    backwards = Image.merge("RGB", flag().split()[::-1])
    assert is_flag(shown(saved(backwards, "JPEG", icc_profile=swapped)))
    assert is_flag(shown(saved(backwards.convert("RGBA"), icc_profile=swapped)))
    assert is_flag(shown(saved(flag(), "JPEG", icc_profile=srgb[:90])))


def test_an_animation_gives_its_first_frame():
    later = [Image.new("RGB", (120, 80))]
    assert is_flag(shown(saved(flag(), "GIF", save_all=True, append_images=later)))


@pytest.mark.parametrize("kind", ["PNG", "GIF"])
@pytest.mark.parametrize("dpi", [70, 300])
def test_transparency_leaves_no_dark_fringe(kind, dpi):
    disc = Image.new("RGBA", (200, 200))
    ImageDraw.Draw(disc).ellipse((30, 30, 170, 170), fill=RED)
    raster = load_picture(saved(disc, kind), INCH, "whole", dpi=dpi)
    assert look(raster, paper="blue").getpixel((1, 1)) == BLUE
    assert min(zlib.decompress(raster.data)[::3]) > 240


def test_an_opaque_picture_has_no_mask():
    assert load_picture(saved(flag().convert("RGBA")), INCH, "whole").alpha is None


@pytest.mark.parametrize(
    ("focus", "colour"), [((0, 0), RED), ((0.9, 0.1), GREEN), ((0.25, 1), BLUE)]
)
def test_fill_crops_round_the_focus(focus, colour):
    box = Size(10, 40) if focus[1] < 1 else Size(60, 10)
    image = look(load_picture(saved(flag()), box, "fill", focus))
    assert image.size == ((20, 80) if focus[1] < 1 else (120, 20))
    assert image.getpixel((10, 10)) == colour


def test_a_photo_is_reduced_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x010E] = "at home"
    path = saved(photo(1800, 2400), "JPEG", exif=exif, comment="at home")
    raster = load_picture(path, Size(55, 60), "fill")
    assert (raster.width, raster.height, raster.encoding) == (650, 709, "jpeg")
    assert raster.dpi == pytest.approx(1800 / 55 * 25.4)
    assert b"at home" not in raster.data
    assert load_picture(path, Size(55, 60), "fill", grey=True).channels == 1


def test_a_small_picture_is_not_enlarged_and_tells_its_sharpness():
    raster = load_picture(saved(flag()), INCH, "whole")
    assert (raster.width, raster.height, round(raster.dpi)) == (120, 80, 120)


def test_a_finished_card_keeps_every_pixel():
    card = flag(750, 1050)
    ImageDraw.Draw(card).text((50, 500), "Draw two cards", "black", font_size=40)
    raster = load_picture(saved(card), Size(63, 88), "whole")
    assert look(raster).tobytes() == card.tobytes()


def test_a_photo_saved_as_png_becomes_a_jpeg():
    assert load_picture(saved(photo(300, 400)), INCH, "fill").encoding == "jpeg"


def test_the_pixel_limit_is_read_from_the_header():
    data = bytearray(saved(flag()).read_bytes())
    data[16:24] = struct.pack(">II", 20_000, 20_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    Path("huge.png").write_bytes(data)
    with pytest.raises(PnpError, match="250 megapixels"):
        shown(Path("huge.png"))
    with pytest.raises(PnpError, match="250 megapixels"):
        open_photo(bytes(data))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WebP", "TIFF", "GIF"])
def test_a_truncated_file_is_refused(kind):
    path = saved(photo(200, 200), kind)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(PnpError, match=f"^the {kind} picture is damaged"):
        shown(path)


def test_what_is_no_picture_is_refused():
    Path("notes.jpg").write_text("Buy milk")
    assert not is_picture(Path("notes.jpg"))
    assert not is_picture(Path())
    with pytest.raises(PnpError, match="not a picture"):
        shown(Path("notes.jpg"))
    with pytest.raises(PnpError, match="there is no picture"):
        shown(Path("gone.jpg"))


@given(st.sampled_from(["JPEG", "PNG", "WebP", "GIF"]), st.integers(0, 150), st.binary(max_size=2))
def test_damage_gives_a_photo_or_a_message(kind, position, junk):
    buffer = io.BytesIO()
    flag().save(buffer, kind)
    data = buffer.getvalue()
    try:
        assert open_photo(data[:position] + junk + data[position + 1 :]).mode in ("L", "RGB")
    except PnpError as error:
        assert "picture" in str(error)


def test_the_cache_saves_the_work_and_never_changes_the_result(home, monkeypatch):
    path = saved(photo(400, 300), "JPEG")
    first = load_picture(path, INCH, "fill")
    with monkeypatch.context() as patch:
        patch.delattr(photos, "framed_photo")
        assert load_picture(Path(shutil.copy(path, "copy")), INCH, "fill") == first
    for entry in (home / "cache").iterdir():
        entry.write_bytes(entry.read_bytes()[:-9])
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: load_picture(path, INCH, "fill"), range(8))) == {first}


def test_a_changed_file_is_noticed_though_its_size_and_date_are_the_same(monkeypatch):
    monkeypatch.setattr(pictures, "_SETTLED_NS", 0)
    path = saved(flag(), "TIFF")
    before = path.stat()
    assert is_flag(shown(path))
    Image.new("RGB", (120, 80), RED).save("new", "TIFF")
    os.utime("new", ns=(before.st_atime_ns, before.st_mtime_ns))
    Path("new").replace(path)
    assert shown(path).getpixel((100, 70)) == RED


@pytest.fixture
def all_huge(monkeypatch):
    monkeypatch.setattr(photos, "_HUGE_PIXELS", 0)
    monkeypatch.setattr("pnp.art.decoders._STRIP_PIXELS", 5000)


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "LA", "L", "P", "1", "I;16"])
@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_reducing_in_strips_gives_the_same_pixels(all_huge, mode, kind):
    image = photo(400, 600).convert("L" if mode == "I;16" else "RGB").convert(mode)
    path = saved(image, kind)
    assert open_photo(path, 100 * 150).tobytes() == open_photo(path).reduce(4).tobytes()


def test_a_huge_png_is_never_held_whole_and_may_say_last_which_way_is_up(all_huge, monkeypatch):
    exif = Image.Exif()
    exif[0x0112] = 6
    data = saved(flag(1200, 800).rotate(90, expand=True)).read_bytes()
    chunk = b"eXIf" + exif.tobytes()[6:]
    chunk = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    monkeypatch.delattr("pnp.art.decoders.load")
    assert is_flag(open_photo(data[:-12] + chunk + data[-12:], 10_000))
    with pytest.raises(PnpError, match="damaged"):
        open_photo(data[: len(data) // 2], 10_000)


def test_pillow_is_left_as_it_was_found(monkeypatch):
    open_photo(HEIC)
    assert "HEIF" not in Image.OPEN
    assert Image.MAX_IMAGE_PIXELS is not None
    path = saved(flag(1200, 800), "TIFF")
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100_000)
    assert is_flag(shown(path, dpi=100))


def test_without_a_heic_reader_only_heic_is_refused(monkeypatch):
    for package in ("pi_heif", "pillow_heif"):
        monkeypatch.setitem(sys.modules, package, None)
    assert is_flag(open_photo(saved(flag(), "JPEG")))
    with pytest.raises(PnpError, match=r"extra \[heic\]"):
        open_photo(HEIC)


def test_a_close_crop_of_a_huge_picture_shows_the_same_part(all_huge):
    window = Window(INCH, "fill", (0.5, 0.5), 300, Framing((0.5, 0, 1, 0.5)))
    raster = pictures.frame_picture(saved(flag(1200, 800).convert("RGBA")), window).raster
    assert near(look(raster).resize((1, 1)).getpixel((0, 0)), GREEN)
