"""The floor's QR cards in protograf, the nearest Python tool: python peer.py TABLE.csv OUT.pdf"""

import sys
from pathlib import Path


def main(table, out):
    import protograf as p

    p.Create(filename=out.name, paper="A4", margin=0.9)
    p.Data(filename=str(table))
    p.Deck(width=6.3, height=8.8, stroke=None)
    frame = {"x": 0.2, "y": 0.2, "width": 5.9, "height": 8.4, "fill": None, "stroke_width": 3}
    body = {"x": 0.5, "y": 5.7, "width": 5.3, "height": 2.8, "wrap": True, "align": "left"}
    p.Card("*", p.rectangle(stroke=p.T("{{colour}}"), **frame))
    p.Card(
        "*", p.text(text=p.T("{{title}}"), x=3.15, y=1, font_name="Helvetica-Bold", font_size=12)
    )
    p.Card("*", p.text(text=p.T("{{text}}"), font_size=10, **body))
    p.Card("*", p.qrcode(text=p.T("{{link}}"), x=2.15, y=2.25, width=2, height=2))
    p.Save(directory=str(out.parent))


if __name__ == "__main__":
    arguments = [Path(each) for each in sys.argv[1:]]
    del sys.argv[1:]  # protograf reads the command line itself.
    main(*arguments)
