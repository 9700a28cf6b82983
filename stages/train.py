"""Train one seed."""

from wellread.model import ranks
from wellread.model.checkpoints import Checkpoint
from wellread.model.lanes import Job, train_first
from wellread.model.params import ModelParams, TrainParams
from wellread.model.stored import base_weights
from wellread.model.trainer import Run
from wellread.pipeline.layout import BASE, MODELS, RESUME, TOKENS, of_seed
from wellread.pipeline.stage import snapshot
from wellread.pipeline.torchrun import run
from wellread.views.progress import progress


def main(seed: str) -> None:
    # The list of seeds is no dependency: it decides only what spare cores get on with.
    given, seeds = snapshot("train"), snapshot("summary")["seeds"]
    model, params = ModelParams(**given["model"]), TrainParams(**given["train"])

    def job(seed: int) -> Job:
        one = Run(model, params, seed, TOKENS, given["weights"], base_weights(of_seed(BASE, seed)))
        return one, Checkpoint(of_seed(RESUME, seed), one, given["code"])

    jobs = list(map(job, seeds[seeds.index(int(seed)) :]))
    if not ranks.leads():
        train_first(jobs, of_seed(MODELS, seed))
        return
    with progress(f"Training seed {seed}") as update:
        best = train_first(jobs, of_seed(MODELS, seed), update).best
    print(f"Seed {seed}: {best.validation:.3f} bits per byte on validation, at step {best.step:,}")


if __name__ == "__main__":
    run(main)
