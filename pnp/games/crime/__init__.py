"""Internal. Face Crime: its rules, its box, its verbs, its terminal and its pages."""
