from celery import shared_task

from spoofleague.announcements.sending import start_senders


@shared_task
def send_due() -> None:
    """Returns at once: the worker may be the only one, and has leagues to crown."""
    start_senders()
