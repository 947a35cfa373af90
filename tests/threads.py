from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def on_another_connection(work):
    """Do it now, as another request would. It needs a test that commits."""

    def run():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result(timeout=20)


def before_first_call(monkeypatch, owner, name, meanwhile):
    """Make something happen just before `owner.name` is first called."""
    real = getattr(owner, name)

    def late(*args, **kwargs):
        monkeypatch.setattr(owner, name, real)
        meanwhile()
        return real(*args, **kwargs)

    monkeypatch.setattr(owner, name, late)
