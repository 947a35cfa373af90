"""The addresses that `standings.urls` listed, before each folder had its own."""

from standings.administration import urls as administration
from standings.crowns import urls as crowns
from standings.records import urls as records
from standings.tables import urls as tables

site = tables.site
_kings = [page for page in records.pages if page.name == "kings"]
pages = tables.pages + _kings + crowns.pages + administration.pages
routes = tables.routes + crowns.routes + administration.routes
