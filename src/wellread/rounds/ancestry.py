"""Which round each round grew out of."""

from collections import defaultdict
from collections.abc import Sequence

from wellread.pipeline.git import git
from wellread.pipeline.revisions import Revision


def predecessors(rounds: Sequence[Revision]) -> list[int | None]:
    """For each of the rounds, given oldest first, the place of the newest that it descends from.

    So a round on a branch follows the one where it forked, whatever was tagged in between.
    """
    places = defaultdict(list)
    for place, round in enumerate(rounds):
        places[round.commit or git("rev-parse", "HEAD")].append(place)
    graph = git("rev-list", "--parents", "--topo-order", "--reverse", *places) if rounds else ""
    before, newest = [-1] * len(rounds), dict[str, int]()
    for commit, *parents in map(str.split, graph.splitlines()):
        newest[commit] = max((newest[parent] for parent in parents), default=-1)
        for place in places[commit]:
            before[place], newest[commit] = newest[commit], place
    return [place if place >= 0 else None for place in before]
