"""What an ablation will cost, and what it found."""

from collections.abc import Sequence

from wellread.rounds.ablation import Plan, Worth
from wellread.views.tables import print_table
from wellread.views.terminal import console, count, plain, size
from wellread.views.verdicts import interval

# The verdict is on leaving it out.
MEANINGS = {
    "worse": "helps",
    "better": "hurts",
    "no_clear_difference": "no clear effect",
    "not_enough_seeds": "not enough seeds",
}


def cost(plan: Plan, pending: int, seconds_per_seed: float) -> str:
    seeds, done = len(plan.params.seeds), len(plan.variants) - pending
    minutes = pending * seeds * seconds_per_seed / 60
    time = f"{minutes / 60:.1f} hours" if minutes >= 100 else count(round(minutes), "minute")
    lines = [
        f"Cost: {count(pending, 'experiment')} of {count(seeds, 'seed')} and "
        f"{count(plan.params.train.steps, 'step')}"
        + (f", with {done} more already done." if done else "."),
        f"That is {f'about {time}' if minutes >= 1 else 'under a minute'} of training here, plus "
        "preparing each corpus. Stop at any time: the same command continues.",
    ]
    if seeds < 2:
        lines.append("With one seed there will be no verdicts. Set `seeds: [1, 2, 3]` for those.")
    return "\n".join(lines)


def print_ranking(plan: Plan, ranked: Sequence[Worth]) -> None:
    headings = ("Without", "Text", "Bits per byte", "Difference", "95% interval", "Keeping it")
    rows = [
        (
            f"{variant.kind} {variant.name}",
            size(variant.bytes),
            f"{bits_per_byte:.3f}",
            f"{estimate.difference:+.3f}",
            interval(estimate),
            MEANINGS[estimate.verdict],
        )
        for variant, bits_per_byte, estimate in ranked
    ]
    if rows:
        print_table(headings, rows, range(1, 5))
        console.print(
            f"With everything: {plan.baseline.bits_per_byte.mean():.3f}. "
            f"The intervals allow for {count(len(plan.variants), 'comparison')}."
        )
        first = ranked[0].variant.experiment
        console.print(plain(f"For the reasons: wellread compare workspace {first}"), soft_wrap=True)
    if plan.idle:
        console.print(
            plain(f"These do nothing to the corpus: {', '.join(plan.idle)}."), soft_wrap=True
        )
