import subprocess
import sys

SCRIPT = """
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import django

django.setup()
from games.book.api import Games
from spoofleague.api.operations import operation_of

sys.setswitchinterval(1e-6)
together = Barrier(8)


def first_request(_):
    together.wait()
    return "players" in operation_of(Games, "POST").body


print(sum(ThreadPoolExecutor(8).map(first_request, range(8))))
"""


def test_the_first_requests_to_a_new_process_may_come_all_at_once():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True) == "8\n"
