import subprocess
import sys
import time

from footfall.addon.worker.mailbox import Mailbox

SENDER = """
import sys
from pathlib import Path
from footfall.addon.worker.mailbox import Mailbox
mailbox = Mailbox(Path(sys.argv[1]))
for number in range(300):
    mailbox.send(number, "text", str(number))
    while mailbox.waiting():
        pass
"""


def test_each_message_arrives_once_even_when_it_is_read_as_it_is_delivered(tmp_path):
    """On Windows the reader is refused a file that is still being renamed."""
    received, deadline = [], time.monotonic() + 60
    with subprocess.Popen([sys.executable, "-c", SENDER, tmp_path]) as sender:
        try:
            while len(received) < 300 and time.monotonic() < deadline:
                received += [int(each.path.read_text()) for each in Mailbox(tmp_path).receive()]
        finally:
            sender.kill()
    assert received == list(range(300)) and not any(tmp_path.iterdir())
