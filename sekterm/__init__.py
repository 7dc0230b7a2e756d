"""A terminal workstation for auditing a repository's security, offline."""

__version__ = "0.1.0"
