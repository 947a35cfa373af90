from celery import shared_task

from games.imports import cleanup
from games.imports.uploads import import_queued, queued_uploads
from spoofleague.serving.background import in_background


@shared_task
def start_imports() -> None:
    for upload_id in queued_uploads():
        in_background(import_queued, upload_id)


@shared_task
def start_clearing_imports() -> None:
    in_background(cleanup.clear_stale_imports)
