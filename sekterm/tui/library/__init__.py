"""The Library screen: rules, checklists and standards."""
