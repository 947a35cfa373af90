from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def _closing(work):
    try:
        return work()
    finally:
        connection.close()


def on_another_connection(work):
    """Do it now, as another request would. It needs a test that commits."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(_closing, work).result(timeout=20)


def together(works):
    """What each gives, when up to eight run at once. It needs a test that commits."""
    with ThreadPoolExecutor(8) as threads:
        return list(threads.map(_closing, works, timeout=60))


def before_first_call(monkeypatch, owner, name, meanwhile):
    """Make something happen just before `owner.name` is first called."""
    real = getattr(owner, name)

    def late(*args, **kwargs):
        monkeypatch.setattr(owner, name, real)
        meanwhile()
        return real(*args, **kwargs)

    monkeypatch.setattr(owner, name, late)
