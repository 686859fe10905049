"""Chooses provers and readers by name. The neural ones are imported only on demand, to keep start-up short."""

import json
import os
import sys
from collections.abc import Iterable, Mapping
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeAlias, cast

from sorites.compile.guesses import Guesser
from sorites.errors import FileError, SoritesError, needing
from sorites.files import read_text
from sorites.integrations.llm.endpoint import Endpoint
from sorites.neural.folders import CARD, opening

if TYPE_CHECKING:
    from sorites.neural.classifier.inference import Classifier
    from sorites.neural.looped.prover import LoopedProver
    from sorites.neural.prover.inference import NeuralProver
    from sorites.queries.documents import PublishedText
    from sorites.scoring.function import Function
    from sorites.scoring.reasoner import Reasoner

Model: TypeAlias = "NeuralProver | LoopedProver | Classifier"

FORMULAS = "formulas"
DOCUMENT = "document"  # the reader of published texts
DOCUMENT_AND_LLM = "document+llm"

# This maps each field of `Decoding` that the command sets to its option and its default.
_DECODING = {"beams": ("--beams", 1), "max_steps": ("--max-steps", 64), "constrained": ("--unconstrained", True)}


def choose_prover(name: str, **decoding: Any) -> "Model | None":
    """Loads the model that `name` stands for, or returns None for the exact prover."""
    if name == "exact":
        _refuse_decoding(decoding, "the exact prover; add --prover neural or --prover DIR")
        return None
    if name == "looped" or (name != "neural" and _holds_looped(Path(name))):
        _refuse_decoding(decoding, "the looped prover, which points to sentences and has no decoder")
        from sorites.neural.looped.folder import BUNDLED_LOOPED, load_network
        from sorites.neural.looped.prover import LoopedProver

        return LoopedProver(load_network(BUNDLED_LOOPED if name == "looped" else Path(name)))
    if name != "neural" and _holds_classifier(Path(name)):
        _refuse_decoding(decoding, f"the classifier in {name}")
        with needing("train", "a classifier"):
            from sorites.neural.classifier.inference import Classifier

        return Classifier.load(Path(name))
    from sorites.neural.prover.inference import Decoding
    from sorites.neural.prover.loading import load_prover

    return load_prover(name, Decoding(**decoding))


def choose_reader(
    name: str | Endpoint,
    min_confidence: float | None = None,
    vocabulary: str | os.PathLike[str] | Iterable[str] | None = None,
) -> Guesser | None:
    """Loads the reader that `name` stands for, or returns None for the grammar."""
    if vocabulary is not None and (name == "grammar" or isinstance(name, Endpoint)):
        raise SoritesError("a vocabulary is for the learned reader; add --reader learned or --reader DIR")
    if name == "grammar":
        return None
    if isinstance(name, Endpoint):
        from sorites.integrations.llm.reader import EndpointReader

        return EndpointReader(name)
    from sorites.neural.reader.learned import LearnedReader
    from sorites.neural.reader.vocabulary import read_vocabulary

    return LearnedReader.load(name, min_confidence, None if vocabulary is None else read_vocabulary(vocabulary))


def read_published(text: str, rewriter: Endpoint | None = None, vocabulary: object = None) -> "PublishedText":
    """Reads a text with the document reader. A `rewriter` is given the sentences that it leaves unread."""
    from sorites.prose.formats import as_markdown
    from sorites.prose.reader import read_passages
    from sorites.queries.documents import PublishedText

    if vocabulary is not None:
        raise SoritesError("a vocabulary is for the learned reader; add --reader learned or --reader DIR")
    readings = read_passages(as_markdown(text))
    if rewriter is not None:
        from sorites.integrations.llm.passages import with_unread_rewritten

        readings = with_unread_rewritten(readings, rewriter)
    return PublishedText(readings)


def choose_reasoner(source: "str | Endpoint | Function | Reasoner") -> "Reasoner":
    """Returns a reasoner for a prover's name or folder, an endpoint, a function, or a function's name."""
    from sorites.scoring.exact import ExactReasoner
    from sorites.scoring.function import FunctionReasoner

    if isinstance(source, Endpoint):
        from sorites.integrations.llm.reasoner import EndpointReasoner

        return EndpointReasoner(source)
    if hasattr(source, "attempt"):
        return cast("Reasoner", source)
    if callable(source):
        return FunctionReasoner(source)
    if not isinstance(source, str):
        raise SoritesError("a reasoner is a name, a model's folder, an Endpoint, or a function")
    if source in ("exact", "neural", "looped") or os.path.isdir(source):
        return choose_prover(source) or ExactReasoner()
    if ":" not in source:
        names = "'exact', 'neural', 'looped', 'llm'"
        raise FileError(f"{source}: a reasoner is {names}, a model's folder, or FILE.py:FUNCTION")
    return FunctionReasoner(_imported(source))


def _refuse_decoding(decoding: Mapping[str, Any], prover: str) -> None:
    for field, (option, default) in _DECODING.items():
        if decoding.get(field, default) != default:
            raise SoritesError(f"{option} is for a model that writes proofs, not for {prover}")


def _holds_looped(folder: Path) -> bool:
    if not os.path.isfile(folder / CARD):
        return False
    with opening(folder):
        return bool(json.loads(read_text(str(folder / CARD))).get("kind") == "looped")


def _holds_classifier(folder: Path) -> bool:
    if not os.path.isfile(folder / "config.json"):
        return False
    with opening(folder):
        architectures = json.loads(read_text(str(folder / "config.json"))).get("architectures") or ()
        return any(name.endswith("ForSequenceClassification") for name in architectures)


def _imported(source: str) -> "Function":
    place, _, name = source.rpartition(":")
    # The path is extended as `python FILE.py` and `python -m MODULE` do it, so that the module's own imports work.
    sys.path.insert(0, os.path.dirname(os.path.abspath(place)))
    try:
        function: Function = attrgetter(name)(_run(place) if place.endswith(".py") else import_module(place))
    except Exception as error:  # A user's module may raise anything.
        raise FileError(f"{source}: this cannot be imported ({type(error).__name__}: {error})") from error
    if not callable(function):
        raise FileError(f"{source}: this is not a function")
    return function


def _run(path: str) -> ModuleType:
    """Imports the file at `path` under a unique name, since its own may be that of a module that is already loaded."""
    spec = spec_from_file_location(f"sorites_reasoner_{len(sys.modules)}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
