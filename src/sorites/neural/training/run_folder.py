"""Manages a run's folder: the best model so far, a log, and a checkpoint to resume from. Nothing is pickled."""

import json
import shutil
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import save_file

from sorites.errors import FileError
from sorites.files import read_text, replacing, write_lines
from sorites.neural.folders import opening

VERSION = 1
LOG = "training.json"
CHECKPOINT = "checkpoint.safetensors"
_MAY_CHANGE = ("steps", "warmup", "accumulate", "precision")  # when a run resumes


@dataclass
class Progress:
    step: int = 0
    history: list[dict[str, float]] = field(default_factory=list)  # the step and the figures of each validation


class RunFolder:
    def __init__(self, path: Path, settings: Mapping[str, Any]) -> None:
        """Refuses a folder that holds anything but an earlier part of the same run."""
        self.path, self._settings = path, json.loads(json.dumps(settings))
        with opening(path):
            if (path / LOG).exists():
                self._check_same_run(json.loads(read_text(str(path / LOG))))
            elif path.exists() and (path.is_file() or any(one.suffix != ".partial" for one in path.iterdir())):
                raise FileError(f"{path}: it is not empty, and holds no run to resume; choose another folder")

    def _check_same_run(self, log: Mapping[str, Any]) -> None:
        if log["version"] != VERSION:
            raise FileError(f"{self.path}: its format is version {log['version']}; this Sorites reads {VERSION}")
        if log["history"] and not (self.path / CHECKPOINT).exists():
            raise FileError(f"{self.path}: its run has no {CHECKPOINT} to resume from; choose another folder")
        for name, earlier in log["settings"].items():
            if name not in _MAY_CHANGE and (now := self._settings.get(name)) != earlier:
                raise FileError(f"{self.path}: it holds a run with {name} {earlier}, not {now}; choose another folder")

    def log(self, progress: Progress) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"{self.path}: {error.strerror}") from error
        text = json.dumps({"version": VERSION, "settings": self._settings, **asdict(progress)}, indent=2)
        write_lines(str(self.path / LOG), [text])

    def publish(self, export: Callable[[Path], None]) -> None:
        """Exports a model into the folder. Its files replace the earlier model's only once they are all written."""
        staging = self.path / ".model.partial"
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir()
        export(staging)
        for file in sorted(staging.iterdir()):
            with replacing(self.path / file.name) as scratch:
                file.replace(scratch)
        staging.rmdir()

    def save(self, module: torch.nn.Module, optimizers: Sequence[torch.optim.Optimizer], progress: Progress) -> None:
        tensors = {f"weight/{name}": value for name, value in module.named_parameters()}
        states = {
            f"state/{number}/{index}/{name}": value
            for number, optimizer in enumerate(optimizers)
            for index, state in optimizer.state_dict()["state"].items()
            for name, value in state.items()
        }
        plain = {name: value.detach().cpu().contiguous() for name, value in (tensors | states).items()}
        for stale in self.path.glob(f".{CHECKPOINT}.*.partial"):  # A killed run leaves these.
            stale.unlink()
        with replacing(self.path / CHECKPOINT) as scratch:
            save_file(plain, scratch, {"progress": json.dumps(asdict(progress))})
        self.log(progress)

    def restore(self, module: torch.nn.Module, optimizers: Sequence[torch.optim.Optimizer]) -> Progress:
        if not (self.path / CHECKPOINT).exists():
            return Progress()
        with opening(self.path / CHECKPOINT), safe_open(self.path / CHECKPOINT, "pt") as file, torch.no_grad():
            for name, value in module.named_parameters():
                value.copy_(file.get_tensor(f"weight/{name}"))
            saved = [optimizer.state_dict() for optimizer in optimizers]
            for key in (key for key in list(file.keys()) if key.startswith("state/")):
                _, number, index, name = key.split("/")
                saved[int(number)]["state"].setdefault(int(index), {})[name] = file.get_tensor(key).clone()
            for optimizer, state in zip(optimizers, saved, strict=True):
                optimizer.load_state_dict(state)
            return Progress(**json.loads(file.metadata()["progress"]))
