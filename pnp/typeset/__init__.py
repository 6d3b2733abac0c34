"""Internal. Text turned into positioned glyphs: fonts, bidi, shaping and fitting."""
