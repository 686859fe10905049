"""Loads a Hugging Face model's weights."""

from pathlib import Path
from typing import Any

import torch
from transformers.utils import logging

from sorites.errors import FileError
from sorites.neural.folders import opening

logging.disable_progress_bar()


def load_pretrained(auto_class: Any, source: Path | str, needed: str | tuple[str, ...] = "", **settings: Any) -> Any:
    """Loads a model, and raises FileError for missing weights, which Transformers would fill in at random.

    Only weights whose names start with `needed` must be there. The others are for training to learn.
    """
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()  # Transformers would print a table of the weights that are checked below.
    try:
        with opening(source):
            model, report = auto_class.from_pretrained(
                source,
                use_safetensors=True,
                dtype=torch.float32,
                ignore_mismatched_sizes=True,
                output_loading_info=True,
                **settings,
            )
    finally:
        logging.set_verbosity(verbosity)
    if lacking := [key for key in report["missing_keys"] if key.startswith(needed)]:
        raise FileError(f"{source}: its weights lack {min(lacking)}")
    if misshapen := [key for key, *_ in report["mismatched_keys"] if key.startswith(needed)]:
        raise FileError(f"{source}: its weight {min(misshapen)} is not of the size that config.json gives")
    return model
