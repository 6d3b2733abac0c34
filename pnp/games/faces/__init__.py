"""Internal. Faces: its rules, its box, its verbs, its terminal and its pages."""

# The usual Finish and the furthest, here so that a build can name them without the rules.
TRACK, TRACK_SPACES = 25, 200
