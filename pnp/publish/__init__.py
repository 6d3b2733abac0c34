"""Internal. A build: PDFs, images, exports, the report, and the checks that need layout."""
