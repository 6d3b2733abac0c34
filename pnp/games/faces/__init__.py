"""Internal. Faces: its rules, its box, its verbs, its terminal and its pages."""

# The usual Finish. It is here so that a build can name it without importing the rules.
TRACK = 25
