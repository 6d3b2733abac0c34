"""Internal. Pure rules: (state, event) -> state, with no clock, file or global randomness."""
