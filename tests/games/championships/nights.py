"""A championship, run through the API."""

TWELVE = ["Ash", "Bo", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kim", "Lee"]


class Night:
    def __init__(self, crew, entrants, name="The Cup", **more):
        body = {"name": name, "entrants": crew.ids(entrants), **more}
        reply = crew.api.post(crew.route("championships/"), body)
        assert reply.status_code == 201, reply.content
        self.crew, self.id = crew, reply.json()["id"]

    @classmethod
    def latest(cls, crew):
        night = cls.__new__(cls)
        night.crew, night.id = crew, crew.league.championships.latest("pk").pk
        return night

    @property
    def path(self):
        return f"championships/{self.id}/"

    @property
    def now(self):
        return self.crew.get(self.path)

    def tables(self, round=-1):
        return self.now["rounds"][round]["tables"]

    def put(self, table, order=None, by=None, **more):
        """The order is that of the table's players, unless another is given."""
        route = self.crew.route(f"{self.path}tables/{table['id']}/")
        order = table["players"] if order is None else order
        return (by or self.crew.api).put(route, {"order": order, **more})

    def play(self, *tables):
        for table in tables or self.tables():
            assert self.put(table).status_code == 200

    def play_out(self):
        while not self.now["champion"]:
            self.play()
        if spoon_table := self.now["spoon_table"]:
            self.play(spoon_table)
        return self

    def clear(self, table, query="", by=None):
        route = self.crew.route(f"{self.path}tables/{table['id']}/{query}")
        return (by or self.crew.api).delete(route)

    def enter(self, player, by=None, **more):
        route = self.crew.route(f"{self.path}entrants/")
        return (by or self.crew.api).post(route, {"player": player, **more})

    def withdraw(self, player, by=None):
        return (by or self.crew.api).delete(self.crew.route(f"{self.path}entrants/{player}/"))

    def names(self, players):
        known = {player["id"]: player["name"] for player in self.crew.get("players/")["results"]}
        return [known[player] for player in players]
