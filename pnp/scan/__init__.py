"""Internal. A photo turned into the codes in it and where they lie."""
