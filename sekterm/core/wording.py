"""Small pieces of English that messages share."""


def counted(number: int, noun: str) -> str:
    """`1 file`, `1,200 files`. The noun must form its plural with an s."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
