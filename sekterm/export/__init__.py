"""Records to files and to servers."""
