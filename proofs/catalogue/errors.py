"""An error in a catalogue's code, in one line."""

import sysconfig
from pathlib import Path
from traceback import extract_tb

_NOT_THE_USERS = (Path(__file__).parents[1], *map(Path, map(sysconfig.get_path, ("stdlib", "purelib"))))


def described(error: BaseException) -> str:
    """It ends with the last line of a user's own code that was running, if there is one."""
    message = str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
    for frame in reversed(extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        if path.is_file() and not any(map(path.is_relative_to, _NOT_THE_USERS)):
            return f"{message} ({path.name}, line {frame.lineno})"
    return message
