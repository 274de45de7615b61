"""The kinds of job. Other apps add theirs by name, so this app imports none of them."""

from collections.abc import Mapping
from dataclasses import dataclass

QUEUES = ("extract", "fit", "benchmark", "analysis")
# Pages and checks come first, since someone waits for them, and then a release.
NICENESS = {"fit": 11, "benchmark": 17, "analysis": 19}
START = "start"  # of the site, a worker or a command

Arguments = Mapping[str, object]  # of a job: stored as JSON, and given to each stage as keywords


@dataclass(frozen=True)
class JobKind:
    """A kind of job, with the functions that are its stages.

    They are given by dotted path, so that only the workers import the heavy libraries. Each
    stage is called with the attempt and the job's arguments, and may run more than once. The next
    stage starts when it, and all the parts that it split off, are done.
    """

    title: str
    queue: str  # a part ignores this, and stays in its parent's queue
    stages: tuple[str, ...]
    on_failure: str = ""  # called with the job and its arguments, in the failing transaction
    one_at_a_time: bool = False
    precedes: tuple[str, ...] = ()  # the kinds, or `START`, that need every job of this one done


KINDS: dict[str, JobKind] = {}
