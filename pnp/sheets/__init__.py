"""Internal. Geometry alone: which card goes where, its back, and the cut marks."""
