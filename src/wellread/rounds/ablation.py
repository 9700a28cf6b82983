"""What each source or rule is worth: the workspace retrained without it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from filelock import FileLock, Timeout

from wellread.disk import short_hash
from wellread.errors import UserError
from wellread.pipeline import layout
from wellread.pipeline.git import experiments
from wellread.pipeline.params import Params
from wellread.pipeline.revisions import Missing, Revision
from wellread.rounds.losses import Losses, pair, read_losses
from wellread.rounds.round import LATER_STAGES, Round
from wellread.rounds.sandbox import Sandbox, set_source
from wellread.rounds.verdicts import Estimate, estimate

Kind = Literal["source", "rule"]


class Variant(NamedTuple):
    kind: Kind
    name: str
    bytes: int  # that the source gives the corpus, or that the rule removes
    experiment: str

    def losses(self) -> Losses | None:
        """None until it has been run, and again once `dvc gc` has removed the result."""
        commit = experiments().get(self.experiment)
        try:
            return read_losses(Round(Revision(self.experiment, commit))) if commit else None
        except Missing:
            return None


class Plan(NamedTuple):
    params: Params
    baseline: Losses
    variants: list[Variant]
    idle: list[str]  # sources and rules that do nothing to the corpus, and so need no run

    def pending(self) -> list[Variant]:
        return [variant for variant in self.variants if not variant.losses()]


class Worth(NamedTuple):
    variant: Variant
    bits_per_byte: float  # without it
    estimate: Estimate  # of leaving it out, so "worse" means that it helps


def plan_ablation(params: Params, kinds: Sequence[Kind]) -> Plan:
    baseline = Round(Revision())
    if baseline.edited_since_run():
        raise UserError("params.yaml has changed since the last run. Run `dvc repro` first.")
    # The snapshots stand for all that decides a score: files, params and code.
    snapshots = baseline.revision.hashes(layout.SCAN).items()
    state = short_hash(sorted(md5 for path, md5 in snapshots if path.stem not in LATER_STAGES))[:6]
    sizes = {(k, name): n for k in kinds for name, n in _sizes(k, params, baseline.corpus).items()}
    variants = [
        Variant(kind, name, size, f"without-{kind}-{name}-{state}")
        for (kind, name), size in sizes.items()
        if size is not None
    ]
    if sum(variant.kind == "source" for variant in variants) == 1:
        raise UserError(
            "The corpus has one source, and without it there is nothing to train on. "
            "Add another, or try `wellread ablate --rules`."
        )
    idle = [name for (_, name), size in sizes.items() if size is None]
    return Plan(params, read_losses(baseline), variants, idle)


def run_pending(plan: Plan) -> Iterator[Variant]:
    """Give each variant as it starts. What an earlier call finished is not run again.

    One that fails stays pending.
    """
    try:
        lock = FileLock(layout.CACHE / "sandbox.lock", timeout=0).acquire()
    except Timeout:
        raise UserError("Another `wellread ablate` is running here. Wait for it to end.") from None
    with lock:
        sandbox = Sandbox(plan.params)
        if stale := [stage for stage in sandbox.stale_stages() if stage not in LATER_STAGES]:
            sandbox.discard()
            raise UserError(f"The stage {stale[0]} is out of date. Run `dvc repro` first.")
        for variant in plan.pending():
            yield variant
            sandbox.experiment(variant.experiment, partial(_leave_out, variant, plan.params))
        sandbox.discard()


def ranking(plan: Plan) -> list[Worth]:
    """The most valuable first. The intervals hold all together 95% of the time."""
    found = [
        Worth(
            variant,
            float(losses.bits_per_byte.mean()),
            estimate(pair(plan.baseline, losses), comparisons=len(plan.variants)),
        )
        for variant in plan.variants
        if (losses := variant.losses())
    ]
    return sorted(found, key=lambda worth: -worth.estimate.difference)


def _sizes(kind: Kind, params: Params, corpus: dict[str, Any]) -> dict[str, int | None]:
    """None for what does nothing. A rule can change text and still remove 0 bytes."""
    if kind == "source":
        return {name: corpus["sources"][name]["dedup"]["bytes"] or None for name in params.sources}
    removed = corpus.get("bytes_removed_by_rule", {})
    return {name: removed.get(name) for name in params.clean.active()}


def _leave_out(variant: Variant, params: Params, raw: Any) -> None:
    if variant.kind == "source":
        # Unlike a deleted source, it may still be named by a rule or hold the locked text.
        set_source(raw, variant.name, weight=0)
        return
    clean = raw.get("clean") or {}
    rules = clean.get("rules") or params.clean.model_dump()["rules"]  # none written: the defaults
    if params.clean.active()[variant.name].pattern:
        del rules[variant.name]
    else:
        rules[variant.name] = False
    raw["clean"] = {**clean, "rules": rules}
