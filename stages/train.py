"""Train one seed."""

from wellread.model.params import ModelParams, TrainParams
from wellread.model.stored import base_weights
from wellread.model.trainer import Run
from wellread.model.training import train
from wellread.pipeline.layout import BASE, MODELS, RESUME, TOKENS, of_seed
from wellread.pipeline.stage import run, snapshot
from wellread.views.progress import progress


def main(seed: str) -> None:
    given = snapshot("train")
    model, params = ModelParams(**given["model"]), TrainParams(**given["train"])
    job = Run(model, params, int(seed), TOKENS, given["weights"], base_weights(of_seed(BASE, seed)))
    with progress(f"Training seed {seed}") as update:
        best = train(job, of_seed(MODELS, seed), of_seed(RESUME, seed), given["code"], update).best
    print(f"Seed {seed}: {best.validation:.3f} bits per byte on validation, at step {best.step:,}")


if __name__ == "__main__":
    run(main)
