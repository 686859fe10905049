"""Defines `sorites export`."""

from sorites.app import options
from sorites.errors import needing
from sorites.files import new_folder


def export(output: options.FolderOption) -> None:
    """Write the bundled prover as a Hugging Face `save_pretrained` folder."""
    with needing("train", "exporting"):
        from sorites.neural.prover import checkpoints

    with new_folder(output) as folder:
        checkpoints.save(*checkpoints.load_bundled(), folder)
