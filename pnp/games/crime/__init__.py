"""Internal. Face Crime: its rules, its deduction, and what each viewer may know."""
