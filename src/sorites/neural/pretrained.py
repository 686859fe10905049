"""Loads a Hugging Face model that is to be used as it is."""

from pathlib import Path
from typing import Any

import torch
from transformers.utils import logging

from sorites.errors import FileError

logging.disable_progress_bar()


def load_whole(auto_class: Any, source: Path | str) -> Any:
    """Transformers would fill in missing weights at random, and the model would still answer."""
    model, report = auto_class.from_pretrained(
        source, use_safetensors=True, dtype=torch.float32, output_loading_info=True
    )
    if report["missing_keys"]:
        raise FileError(f"{source}: its weights lack {min(report['missing_keys'])}")
    return model
