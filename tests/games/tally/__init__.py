"""Tally, the smallest of games: whoever first has three points wins."""
