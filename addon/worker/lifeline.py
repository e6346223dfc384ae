"""How a child process notices that its parent has ended: its standard input is a pipe that nobody writes to."""

import select
import sys

if sys.platform == "win32":
    import _winapi
    import msvcrt


def parent_has_ended() -> bool:
    """Even a parent that is killed closes its end of the pipe."""
    if sys.platform == "win32":
        try:
            _winapi.PeekNamedPipe(msvcrt.get_osfhandle(0))
        except BrokenPipeError:
            return True
        return False
    return bool(select.select([0], [], [], 0)[0])
