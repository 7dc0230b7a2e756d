"""The Go front end."""
