"""Whether something happens clearly more often than it did, or than it may."""

from math import exp, lgamma, log

from gatekeeper.project.transcript.model import Rate


def chance_of_rise(before: Rate, now: Rate) -> float:
    """How often luck alone puts this many of all the sightings in the later run: Fisher's exact test, one-sided."""
    seen, among = before.seen + now.seen, before.among + now.among
    return sum(
        exp(_log_ways(now.among, later) + _log_ways(before.among, seen - later) - _log_ways(among, seen))
        for later in range(now.seen, min(seen, now.among) + 1)
    )


def chance_of_excess(share: float, now: Rate) -> float:
    """How often a true rate of `share` gives this many sightings or more."""
    return sum(
        exp(_log_ways(now.among, seen) + seen * log(share) + (now.among - seen) * log(1 - share))
        for seen in range(now.seen, now.among + 1)
    )


def _log_ways(among: int, chosen: int) -> float:
    return lgamma(among + 1) - lgamma(chosen + 1) - lgamma(among - chosen + 1)
