"""Internal. The terminal: parse, call, print."""
