"""Failures that the auditor can act on. Each message names the cause and the fix."""


class SektermError(Exception):
    """Shown as its message alone, with no traceback."""

    exit_code = 2


class InputError(SektermError):
    """Bad usage, or input that cannot be used. Nothing stored has changed."""


class StepError(SektermError):
    """A step failed. What finished before it is kept."""

    exit_code = 3
