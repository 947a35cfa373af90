from celery import shared_task

from games.importing import clearing


@shared_task(name="games.tasks.clear_stale_imports")
def clear_stale_imports() -> None:
    clearing.clear_stale_imports()
