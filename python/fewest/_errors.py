"""The exceptions, which the native module raises too."""


class InputError(ValueError):
    """A puzzle, question or option that cannot be used. The message is the program's."""

    __module__ = "fewest"


class InternalError(RuntimeError):
    """A fault of fewest itself, or of the cluster under it."""

    __module__ = "fewest"
