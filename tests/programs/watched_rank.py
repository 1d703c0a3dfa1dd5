"""The command line on one rank, which saves what it saw; rank 1 dies at step $DIE_AT."""

import os
import signal
import sys

import torch

from hf_capsule.cli import main
from hf_capsule.training import trainer

scored, metrics, step, fit = (
    [],
    trainer.quick_metrics,
    trainer.Epochs.on_step_end,
    trainer.CapsuleTrainer.train,
)
trainer.quick_metrics = lambda logits, gold: scored.append(len(gold)) or metrics(logits, gold)


def on_step_end(self, args, state, control, **kwargs):
    if os.environ["RANK"] == "1" and state.global_step == int(os.environ["DIE_AT"]):
        os.kill(os.getpid(), signal.SIGKILL)
    steps.append(state.global_step)
    step(self, args, state, control, **kwargs)


def train(self, **options):
    fit(self, **options)
    torch.save([self.model.state_dict(), scored, steps], f"rank{os.environ['RANK']}.pt")


steps, trainer.Epochs.on_step_end, trainer.CapsuleTrainer.train = [], on_step_end, train
main(sys.argv[1:])
