"""Reading code: the source and flow panes that every screen shares."""
