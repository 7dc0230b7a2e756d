"""The one form in which times are stored."""

import time


def now() -> str:
    """UTC as ISO 8601, which sorts as text."""
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def today() -> str:
    """The auditor's own date, as YYYY-MM-DD."""
    return time.strftime("%Y-%m-%d")
