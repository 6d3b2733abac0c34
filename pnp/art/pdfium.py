"""The one lock for pdfium, which crashes when two threads are inside it."""

import threading

LOCK = threading.RLock()
"""Hold it from opening a document until that document, its pages and bitmaps are closed."""
