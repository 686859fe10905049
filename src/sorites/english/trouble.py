"""Why a sentence is not read, before its place in the rulebook is known."""


class TroubleError(Exception):
    def __init__(self, offset: int, reason: str, rewrite: str) -> None:
        super().__init__(offset, reason, rewrite)
        self.offset, self.reason, self.rewrite = offset, reason, rewrite


class MisparseError(Exception):
    """The grammar allows this parse, but nobody would mean it."""
