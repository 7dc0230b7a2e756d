"""What surrounds every screen: the bars, the help, the palette and the project-wide actions."""
