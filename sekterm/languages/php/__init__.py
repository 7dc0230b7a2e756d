"""PHP, with inline HTML, includes and namespaces."""
