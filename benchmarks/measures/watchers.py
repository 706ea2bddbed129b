"""The queries and renders of the same actions, before a crowd and before one watcher."""

from collections import Counter
from collections.abc import AsyncIterator

from benchmarks import counted, load, processes, scripts, site
from benchmarks.report import Row, judged

ACTIONS = 40


async def measure(quick: bool) -> AsyncIterator[Row]:
    crowd = 20 if quick else 200
    (script,) = scripts.ordinary(1)
    counts: dict[int, Counter[str]] = {}
    with processes.scratch_folder() as folder:
        tally = folder / "tally"
        async with (
            site.new_site(**{counted.TALLY: str(tally)}) as new,
            new.serve(counted.__name__) as zouave,
        ):
            for watchers in (1, crowd):
                (table,) = await zouave.deal([(script, 0)])
                table.browsers += await zouave.visitors(watchers)
                async with load.seated([table]):
                    tally.write_text("")
                    await table.play(ACTIONS)
                    counts[watchers] = Counter(tally.read_text())

    for what, mark in (("Queries", counted.QUERY), ("Table renders", counted.RENDER)):
        many, one = counts[crowd][mark], counts[1][mark]
        yield judged(
            f"{what} with {crowd} watchers, against one",
            f"{many} against {one}, in {ACTIONS} actions",
            "the same",
            many == one > 0,  # none at all would mean that the counting is broken
        )
