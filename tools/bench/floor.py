"""The floor: the same cards from the same libraries, with no checks, shaping, threads or cache.

python floor.py TABLE.csv OUT.pdf
"""

import csv
import io
import sys
from pathlib import Path

from PIL import Image, ImageOps
from reportlab import rl_config
from reportlab.lib.pagesizes import A4
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 63 * mm, 88 * mm


def draw_qr(pdf, link, x, y):
    import qrcode

    code = qrcode.QRCode(border=0, mask_pattern=0)
    code.add_data(link)
    rows = code.get_matrix()
    size, digits = len(rows), bytes.maketrans(b"\0\1", b"01")
    packed = (int(bytes(row).translate(digits), 2) << -size % 8 for row in rows)
    data = b"".join(row.to_bytes((size + 7) // 8) for row in packed).hex()
    pdf.addLiteral(
        f"q {20 * mm:.2f} 0 0 {20 * mm:.2f} {x:.2f} {y:.2f} cm "
        f"BI /W {size} /H {size} /IM true /D [1 0] /F /AHx ID {data}> EI Q"
    )


def draw_photo(pdf, path, x, y):
    pixels, jpeg = (650, 472), io.BytesIO()
    with Image.open(path) as photo:
        photo.draft("RGB", pixels)
        ImageOps.fit(photo, pixels, Image.Resampling.LANCZOS).save(jpeg, "JPEG", quality=90)
    jpeg.seek(0)
    pdf.drawImage(ImageReader(jpeg), x, y, 55 * mm, 40 * mm)


def main(table, out):
    rl_config.useA85 = 0
    registerFont(TTFont("plain", "Vera.ttf"))
    registerFont(TTFont("bold", "VeraBd.ttf"))
    pdf = Canvas(str(out), pagesize=A4)
    for n, card in enumerate(csv.DictReader(table.read_text("utf-8").splitlines())):
        if n and n % 9 == 0:
            pdf.showPage()
        x = (A4[0] - 3 * WIDTH) / 2 + n % 3 * WIDTH
        y = (A4[1] + HEIGHT) / 2 - n % 9 // 3 * HEIGHT
        pdf.setStrokeColor(card["colour"])
        pdf.setLineWidth(3)
        pdf.rect(x + 2 * mm, y + 2 * mm, WIDTH - 4 * mm, HEIGHT - 4 * mm)
        pdf.setFont("bold", 12)
        pdf.drawCentredString(x + WIDTH / 2, y + 78 * mm, card["title"])
        text = pdf.beginText(x + 5 * mm, y + 27 * mm)
        text.setFont("plain", 10, 12)
        text.textLines(simpleSplit(card["text"], "plain", 10, WIDTH - 10 * mm))
        pdf.drawText(text)
        if "link" in card:
            draw_qr(pdf, card["link"], x + 21.5 * mm, y + 45 * mm)
        else:
            draw_photo(pdf, table.parent / card["image"], x + 4 * mm, y + 34 * mm)
    pdf.save()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
