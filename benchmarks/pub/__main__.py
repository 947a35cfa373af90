import argparse
import asyncio
import gc
import resource
import sys
import tempfile
from pathlib import Path

from benchmarks import services
from benchmarks.pub import scenes
from benchmarks.pub.scenes import MEMBERS
from benchmarks.pub.site import Site, running_site

SCENES = ["night", "bursts", "idle", "crowd"]
CROWD, PAST_THE_LIMIT = 5000, 8000  # a web process holds 7,500 connections
IDLE_SECONDS = 20  # in which each stream hears the server once


async def one_pub(site: Site, options: argparse.Namespace) -> None:
    if "night" in options.only:
        await scenes.night(site, site.add_leagues(1, MEMBERS), options.seconds, options.pace)
    if "bursts" in options.only:
        await scenes.bursts(site)
    leagues = site.add_leagues(50, 20) if {"idle", "crowd"} & set(options.only) else []
    if "idle" in options.only:
        await scenes.idle(site, leagues, IDLE_SECONDS)
    if "crowd" in options.only:
        await scenes.crowds(site, leagues, [CROWD, PAST_THE_LIMIT * site.web_processes])


async def many_pubs(site: Site, options: argparse.Namespace) -> None:
    for count, members in (options.times, MEMBERS), (1, options.times * MEMBERS):
        await scenes.night(site, site.add_leagues(count, members), options.seconds, options.pace)


async def ever_more_pubs(site: Site, options: argparse.Namespace) -> None:
    leagues = site.add_leagues(options.ramp, MEMBERS)
    while await scenes.night(site, leagues, options.seconds, options.pace) <= scenes.NEWS_TARGET:
        leagues += site.add_leagues(options.ramp, MEMBERS)
    print(f"\nNews first took over a second at {len(leagues)} pubs.")


def prepare_for_many_phones() -> None:
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 24_000 if ceiling == resource.RLIM_INFINITY else ceiling
    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
    gc.set_threshold(100_000)  # the clients' pauses would pass for the server's


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.pub", description="Time a pub night.")
    size = parser.add_mutually_exclusive_group()
    size.add_argument("--only", nargs="+", choices=SCENES, default=SCENES)
    size.add_argument(
        "--times",
        type=int,
        choices=range(2, 11),  # a league has at most 500 players
        metavar="N",
        help="a night in N pubs at once, and then in one of N times the size",
    )
    size.add_argument(
        "--ramp", type=int, metavar="N", help="add N pubs a night, until news takes over a second"
    )
    parser.add_argument(
        "--larger", action="store_true", help="PostgreSQL, Redis, two web processes and Celery"
    )
    parser.add_argument("--seconds", type=int, default=45, help="the length of a night")
    parser.add_argument("--pace", type=int, default=60, help="seconds between a table's games")
    options = parser.parse_args()
    run = many_pubs if options.times else ever_more_pubs if options.ramp else one_pub
    prepare_for_many_phones()
    try:
        with (
            tempfile.TemporaryDirectory(prefix="spoofleague-pub-") as scratch,
            running_site(Path(scratch), options.larger) as site,
        ):
            asyncio.run(run(site, options))
    except services.NotInstalled as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
