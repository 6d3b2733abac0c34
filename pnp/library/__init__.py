"""Loading, checking and building a deck: what the terminal, the studio and scripts all call."""
