"""What happens in the pub, and the figures that each scene gives."""

import asyncio
import math
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import cycle, islice
from statistics import median

from benchmarks.pub.browser import DROPPED
from benchmarks.pub.league import Game, League
from benchmarks.pub.phones import Phone
from benchmarks.pub.site import Site

MEMBERS, TABLES = 50, 8
TABS = ("", "table/", "games/")
BURSTS, NEW_PHONES = 5, 3
AT_A_TIME = 100  # phones that arrive together
PATIENCE = 30  # seconds

NEWS_TARGET = 1
# Parts of what release 1.1.0 took in these scenes, on the Xeon that docs/performance.md names.
HOMES_TARGET, ALL_TARGET, WAIT_TARGET, IDLE_TARGET = 1.87 / 3, 7.87 / 5, 1.93 / 10, 60 / 10


def report(what: str, figure: float, unit: str, target: float | None = None) -> None:
    line = f"  {what:62} {figure:7.2f} {unit:2}"
    if target is not None:
        line += f"  target {target:.2f} {'MISSED' if figure > target else ''}"
    print(line.rstrip(), flush=True)


async def each(phones: Sequence[Phone], act: Callable[[Phone], Awaitable[object]]) -> None:
    for first in range(0, len(phones), AT_A_TIME):
        await asyncio.gather(*map(act, phones[first : first + AT_A_TIME]))


async def cpu_for(site: Site, work: Iterable[Awaitable[object]]) -> float:
    before = site.cpu_seconds()
    await asyncio.gather(*work)
    return site.cpu_seconds() - before


@asynccontextmanager
async def following(phones: Sequence[Phone]) -> AsyncIterator[None]:
    """Their timers are evenly spread, so that a short run sees the true rate of requests."""
    places = random.sample(range(len(phones)), len(phones))
    phases = {
        phone: (place + 0.5) / len(phones) for phone, place in zip(phones, places, strict=True)
    }
    async with asyncio.TaskGroup() as group:
        tasks = []

        async def arrive(phone: Phone) -> None:
            tasks.append(group.create_task(phone.follow(phases[phone])))
            await phone.was_answered.wait()

        with suppress(TimeoutError):  # a full server may leave the rest outside
            await each(phones, lambda phone: asyncio.wait_for(arrive(phone), PATIENCE))
        yield
        for task in tasks:
            task.cancel()
    for phone in phones:
        phone.browser.hang_up()


@asynccontextmanager
async def reporting_cpu(site: Site, target: float | None = None) -> AsyncIterator[None]:
    began, server, clients = time.monotonic(), site.cpu_seconds(), time.process_time()
    yield
    percent = 100 / (time.monotonic() - began)
    report("the server's share of a core", (site.cpu_seconds() - server) * percent, "%", target)
    report("the clients' share of a core", (time.process_time() - clients) * percent, "%")


def seat(site: Site, league: League) -> tuple[list[Phone], list[Phone]]:
    """The tables' phones, and all the others with the board."""
    count = len(league.cookies) * TABLES // MEMBERS
    tables = [site.phone(league, cookie, "log/") for cookie in league.cookies[:count]]
    tabs = cycle(TABS)
    others = [site.phone(league, cookie, next(tabs)) for cookie in league.cookies[count:]]
    return tables, [*others, site.phone(league)]


async def night(site: Site, leagues: list[League], seconds: int, pace: int) -> float:
    """Each table logs a game in every `pace` seconds. Returns the longest wait for news."""
    seated = [seat(site, league) for league in leagues]
    tables = [phone for at_tables, _ in seated for phone in at_tables]
    phones = tables + [phone for _, others in seated for phone in others]
    pages_per_game = sum(map(len, seated[0])) + len(seated[0][0])
    print(
        f"\n{len(leagues)} × {len(leagues[0].cookies)} members, with {pages_per_game} open pages. "
        f"{len(tables)} tables each log a game every {pace} s, for {seconds} s.",
        flush=True,
    )
    for table in tables:
        await table.log()
        await table.confirm()
    await each(phones, lambda phone: phone.load())
    games: dict[str, list[Game]] = {league.slug: [] for league in leagues}

    async def play(table: Phone) -> float:
        await asyncio.sleep(random.uniform(0, seconds))
        took = await table.log()
        games[table.league.slug].append(await table.confirm())
        return took

    def waits_of(some: list[Phone]) -> list[float]:
        pages = ((page, games[phone.league.slug]) for phone in some for page in phone.pages)
        return [page.wait_for(game) for page, its_games in pages for game in its_games]

    turns = islice(cycle(tables), max(1, len(tables) * seconds // pace))
    async with following(phones), reporting_cpu(site):
        _, *logging = await asyncio.gather(asyncio.sleep(seconds, 0.0), *map(play, turns))
        for _ in range(PATIENCE):
            await asyncio.sleep(1)
            if math.inf not in waits_of(phones):
                break

    boards = [phone for phone in phones if phone.is_board]
    for where, waits in ("an open page", waits_of(phones)), ("the board", waits_of(boards)):
        report(f"a game appears on {where}, median of {len(waits):,}", median(waits), "s")
        report(f"a game appears on {where}, worst", max(waits), "s", NEWS_TARGET)
    report(f"a game is acknowledged, median of {len(logging):,}", median(logging), "s")
    report("a game is acknowledged, worst", max(logging), "s")
    return max(waits_of(phones))


async def bursts(site: Site) -> None:
    (league,) = site.add_leagues(1, MEMBERS)
    phones = [site.phone(league, cookie) for cookie in league.cookies]
    table = site.phone(league, league.cookies[0], "log/")
    print(f"\nAfter a game, {MEMBERS} members open the home at once. Medians of {BURSTS}.")

    async def open_the_home(phone: Phone) -> None:
        await phone.load()
        await phone.after_loading()

    await each([table, *phones], open_the_home)
    homes, at_once, in_all, waits = [], [], [], []
    for _ in range(BURSTS):
        await table.log()
        homes.append(await cpu_for(site, (phone.load() for phone in phones)))
        at_once.append(homes[-1] + await cpu_for(site, (p.after_loading() for p in phones)))
        in_all.append(at_once[-1] + await cpu_for(site, (p.renew_kept_pages() for p in phones)))

        await table.log()
        burst = asyncio.gather(*map(open_the_home, phones))
        await asyncio.sleep(0.02)  # by which time all have asked
        waits.append(await table.log())
        await burst
    for phone in (table, *phones):
        phone.browser.hang_up()

    report("CPU for their homes", median(homes), "s", HOMES_TARGET)
    report("CPU for all that they ask for at once", median(at_once), "s")
    report("CPU for all, with the later renewal of kept pages", median(in_all), "s", ALL_TARGET)
    report("a game logged in that burst waits, median", median(waits), "s", WAIT_TARGET)
    report("a game logged in that burst waits, worst", max(waits), "s", WAIT_TARGET)


async def idle(site: Site, leagues: list[League], seconds: int) -> None:
    phones = [site.phone(league, cookie) for league in leagues for cookie in league.cookies]
    print(f"\n{len(phones):,} phones idle on the homes of {len(leagues)} leagues, for {seconds} s.")
    before = site.megabytes()
    await each(phones, lambda phone: phone.load())
    async with following(phones):
        for phone in phones:
            phone.browser.hang_up()  # as the server does, between requests that are minutes apart
        async with reporting_cpu(site, IDLE_TARGET):
            await asyncio.sleep(seconds)
        report(f"the memory that they add to {before:.0f} MB", site.megabytes() - before, "MB")


async def crowds(site: Site, leagues: list[League], sizes: list[int]) -> None:
    """One crowd grows to each size. Those who get no stream come back later, as pages do."""
    busy, *quiet = leagues
    homes = [site.phone(league, league.cookies[0]) for league in quiet]
    await each(homes, lambda phone: phone.load())
    for home in homes:
        home.browser.hang_up()
    members = cycle([(home, cookie) for home in homes for cookie in home.league.cookies])

    def already_at(home: Phone, cookie: str) -> Phone:
        phone = site.phone(home.league, cookie)
        phone.pages[0].show(home.pages[0].edition, time.monotonic())
        phone.kept_version = home.kept_version
        return phone

    crowd: list[Phone] = []
    async with AsyncExitStack() as stack:
        for size in sizes:
            print(f"\n{size:,} phones each ask for a connection, and then a new phone logs.")
            newcomers = [already_at(*next(members)) for _ in range(size - len(crowd))]
            await stack.enter_async_context(following(newcomers))
            crowd += newcomers
            print(f"  {sum(phone.is_connected for phone in crowd):,} hold one.")
            await log_from_new_phones(site, busy)


async def log_from_new_phones(site: Site, league: League) -> None:
    opening, logging = [], []
    try:
        async with reporting_cpu(site), asyncio.timeout(2 * PATIENCE):
            for cookie in league.cookies[:NEW_PHONES]:
                await asyncio.sleep(1)
                phone, began = site.phone(league, cookie, "log/"), time.monotonic()
                await phone.load()
                opening.append(time.monotonic() - began)
                logging.append(await phone.log())
                phone.browser.hang_up()
    except (TimeoutError, *DROPPED) as error:
        print(f"  Only {len(logging)} of {NEW_PHONES} could log: {type(error).__name__}. MISSED")
    else:
        report(f"it opens the log page, worst of {NEW_PHONES}", max(opening), "s")
        report(f"its game is acknowledged, worst of {NEW_PHONES}", max(logging), "s")
