"""The addresses that `standings.urls` listed, before each folder had its own."""

from standings.administration import urls as administration
from standings.crowns import urls as crowns
from standings.tables import urls as tables

site = tables.site
pages = tables.pages + crowns.pages + administration.pages
routes = tables.routes + crowns.routes + administration.routes
