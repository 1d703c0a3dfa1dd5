"""transformers' `Trainer`, with length-grouped batches, an adversarial step and safe resuming."""

import sys
from collections.abc import Sequence
from typing import Any

import torch
from accelerate.state import PartialState
from accelerate.utils import patch_environment
from torch import Tensor, nn
from torch.nn import functional as F
from transformers import (
    PrinterCallback,
    ProgressCallback,
    Trainer,
    TrainerCallback,
    TrainerControl,
    TrainerState,
    TrainingArguments,
)

from ..errors import CapsuleError
from ..evaluation.metrics import quick_metrics
from ..model.registration import CapsuleForSequenceClassification
from .batches import LengthSampler, Rows
from .checkpoints import Workspace
from .precision import choose_precision
from .pretrained import freeze, pretrained_weights
from .recipe import Training


class CapsuleTrainer(Trainer):
    def __init__(
        self,
        model: CapsuleForSequenceClassification,
        settings: Training,
        workspace: Workspace,
        report_to: Sequence[str] = (),
    ) -> None:
        train, validation = (Rows(workspace.rows(s), model.config) for s in ("train", "validation"))
        processes = PartialState().num_processes
        if settings.batch_size % processes:
            raise CapsuleError(
                f"{processes} processes cannot share a batch of {settings.batch_size}: "
                "pass a multiple with --set training.batch_size=N."
            )
        self.sampler = LengthSampler(
            train.lengths, train.epochs, settings.batch_size, processes, settings.seed
        )
        self.adversarial, self.consistency = settings.adversarial, settings.consistency
        self.encoder_learning_rate = settings.encoder_learning_rate
        freeze(model, settings.frozen_layers)
        if not len(validation):
            settings = settings.model_copy(update={"patience": None})
        self.epochs = Epochs(self.sampler, settings, workspace)
        precision = choose_precision(settings.precision, PartialState().device.type)
        # Accelerate would otherwise obey a launcher that was told another precision.
        with patch_environment(accelerate_mixed_precision=precision.replace("fp32", "no")):
            super().__init__(
                model,
                _arguments(settings, precision, workspace, validation, report_to),
                data_collator=train.collate,
                train_dataset=train,
                eval_dataset=validation,
                compute_metrics=lambda done: quick_metrics(done.predictions, done.label_ids),
                callbacks=[self.epochs],
            )
        self.remove_callback(ProgressCallback)
        self.remove_callback(PrinterCallback)
        self.add_callback(Progress())

    def _get_train_sampler(self, train_dataset: object = None) -> LengthSampler:
        return self.sampler

    def create_optimizer(self, *args: Any, **kwargs: Any) -> torch.optim.Optimizer:
        """The stock optimizer, with a rate of its own for a pretrained encoder."""
        optimizer = super().create_optimizer(*args, **kwargs)
        if pretrained := set(pretrained_weights(self.model)):
            for group in list(optimizer.param_groups):
                slow = [weight for weight in group["params"] if weight in pretrained]
                group["params"] = [weight for weight in group["params"] if weight not in pretrained]
                optimizer.add_param_group(
                    group | {"params": slow, "lr": self.encoder_learning_rate}
                )
        return optimizer

    def floating_point_ops(self, inputs: object) -> int:
        return 0  # the stock estimate walks through every module at every step

    def compute_loss(
        self, model: nn.Module, inputs: dict[str, Tensor], *args: Any, **kwargs: Any
    ) -> Any:
        """With R-Drop (Liang et al., 2021), a text is read twice, and the readings must agree."""
        if not self.consistency or not model.training:
            return super().compute_loss(model, inputs, *args, **kwargs)
        output = model(**{name: torch.cat([rows, rows]) for name, rows in inputs.items()})
        logits, several = output.logits.float(), self.model.config.multi_label
        scores = logits.sigmoid() if several else logits.softmax(-1)
        # The sum of the two Kullback-Leibler divergences, for a softmax and for sigmoids alike.
        gaps = torch.sub(*scores.chunk(2)) * torch.sub(*logits.chunk(2))
        return output.loss + self.consistency * (gaps if several else gaps.sum(-1)).mean() / 2

    def training_step(
        self, model: nn.Module, inputs: dict[str, Tensor], num_items_in_batch: object = None
    ) -> Tensor:
        """Learn from the batch, then again with its vectors pushed uphill (Miyato et al., 2017)."""
        if not self.adversarial:
            return super().training_step(model, inputs, num_items_in_batch)
        embeddings = self.model.capsule.embeddings
        slopes: list[Tensor] = []

        def watch(module: nn.Module, args: object, vectors: Tensor) -> None:
            vectors.requires_grad_().register_hook(slopes.append)

        def push(module: nn.Module, args: object, vectors: Tensor) -> Tensor:
            uphill = F.normalize(slopes[0].flatten(1).float().nan_to_num(0, 0, 0), eps=1e-20)
            return vectors.add(uphill.view_as(vectors), alpha=self.adversarial)

        # Both passes get the same dropout, and the processes exchange gradients once.
        gpus = [self.args.device] if self.args.device.type == "cuda" else []
        with (
            embeddings.register_forward_hook(watch),
            torch.random.fork_rng(gpus),
            self.accelerator.no_sync(model),
        ):
            loss = super().training_step(model, inputs, num_items_in_batch)
        with embeddings.register_forward_hook(push):
            super().training_step(model, inputs, num_items_in_batch)
        return loss


class Epochs(TrainerCallback):
    """Steers sampling, saving and stopping from the state alone, which resuming restores."""

    def __init__(self, sampler: LengthSampler, settings: Training, workspace: Workspace) -> None:
        self.sampler, self.settings, self.workspace = sampler, settings, workspace

    def are_over(self, state: TrainerState) -> bool:
        idle = (state.global_step - (state.best_global_step or 0)) // self.sampler.steps
        return state.global_step >= state.max_steps or idle >= (
            self.settings.patience or sys.maxsize
        )

    def on_epoch_begin(
        self, args: object, state: TrainerState, control: TrainerControl, **unused: object
    ) -> None:
        self.sampler.epoch = state.global_step // self.sampler.steps

    def on_step_end(
        self, args: object, state: TrainerState, control: TrainerControl, **unused: object
    ) -> None:
        # An epoch's last step is saved once, after its evaluation.
        within_epoch = state.global_step % self.sampler.steps > 0
        control.should_save = within_epoch and state.global_step % self.settings.save_steps == 0

    def on_save(
        self, args: object, state: TrainerState, control: TrainerControl, **unused: object
    ) -> None:
        PartialState().wait_for_everyone()
        if state.is_world_process_zero:
            self.workspace.mark_complete(state.global_step)
        control.should_training_stop = self.are_over(state)


class Progress(ProgressCallback):
    """One bar, and a line for each epoch, on standard error."""

    def on_prediction_step(self, *args: object, **unused: object) -> None:
        pass

    def on_log(
        self,
        args: object,
        state: TrainerState,
        control: object,
        logs: dict[str, float],
        **unused: object,
    ) -> None:
        if state.is_world_process_zero and "eval_loss" in logs:
            scores = (
                f"{name} {logs['eval_' + name]:.4f}" for name in ("loss", "micro_f1", "macro_f1")
            )
            self.training_bar.write(
                f"epoch {state.epoch:.0f}: validation {', '.join(scores)}", sys.stderr
            )


def _arguments(
    settings: Training,
    precision: str,
    workspace: Workspace,
    validation: Rows,
    report_to: Sequence[str],
) -> TrainingArguments:
    device, processes = PartialState().device.type, PartialState().num_processes
    monitor = settings.monitor or ("micro_f1" if validation.config.multi_label else "macro_f1")
    arguments = TrainingArguments(
        output_dir=str(workspace.folder),
        run_name=workspace.output.name,
        num_train_epochs=settings.epochs,
        per_device_train_batch_size=settings.batch_size // processes,
        per_device_eval_batch_size=settings.batch_size,
        learning_rate=settings.learning_rate,
        lr_scheduler_type=settings.schedule,
        warmup_steps=0.05,
        adam_epsilon=1e-12,  # a mean over thousands of labels has very small gradients
        seed=settings.seed,
        use_cpu=device == "cpu",
        bf16=precision == "bf16",
        fp16=precision == "fp16",
        eval_strategy="epoch" if len(validation) else "no",
        save_strategy="epoch",
        logging_strategy="epoch",
        save_total_limit=3,  # the best, the one being written, and the last complete one
        metric_for_best_model=monitor if settings.patience else None,
        report_to=list(report_to) or "none",
        remove_unused_columns=False,
        logging_nan_inf_filter=False,  # it would wait for the GPU at every step
        dataloader_pin_memory=device == "cuda",
        accelerator_config={"non_blocking": device == "cuda"},
        ddp_find_unused_parameters=False,
    )
    arguments._n_gpu = min(arguments.n_gpu, 1)  # a process per GPU, never `nn.DataParallel`
    return arguments
