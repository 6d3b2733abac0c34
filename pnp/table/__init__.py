"""Internal. The table companion: a web server, its pages and its static files."""
