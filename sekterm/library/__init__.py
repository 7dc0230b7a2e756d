"""Load rules, library models, checklists, standards and prompts."""
