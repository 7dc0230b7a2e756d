"""The Checklists screen: one item at a time, beside the places to look at."""
