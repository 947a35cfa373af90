"""Files to download. Each is finished on disk first, so that a slow reader holds no thread."""

import gzip
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from typing import IO, Any

from django.db.models import Model
from django.http import FileResponse, HttpRequest

from spoofleague.web.heavy import heavy_work


def download(
    request: HttpRequest,
    league: Model,
    name: str,
    content_type: str,
    write: Callable[[IO[bytes]], Any],
) -> FileResponse:
    """What `write` puts in a file, compressed here: the middleware leaves a file alone."""
    is_text = content_type.startswith(("text/", "application/json"))
    compress = is_text and "gzip" in request.headers.get("Accept-Encoding", "")
    with heavy_work(league.pk), ExitStack() as unfinished:
        file = unfinished.enter_context(tempfile.TemporaryFile())
        if compress:
            with gzip.open(file, "wb", compresslevel=3) as packed:
                write(packed)  # type: ignore[arg-type]
        else:
            write(file)
        file.seek(0)
        unfinished.pop_all()  # the response closes it
    headers = {"Content-Encoding": "gzip"} if compress else {}
    return FileResponse(
        file, as_attachment=True, filename=name, content_type=content_type, headers=headers
    )
