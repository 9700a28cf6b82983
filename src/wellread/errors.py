"""The one kind of error that users are meant to see."""


class UserError(Exception):
    """A fault that the user can mend: names the file or setting, the cause and the next step."""
