"""Reads the English, labels and proofs in RuleTaker's and ProofWriter's files, but never their logical forms."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from sorites.errors import FileError
from sorites.logic import Answer, World
from sorites.problems.gold_proofs import gold_trees
from sorites.problems.problem import Problem, split_sentences

Record = Mapping[str, Any]


class Paraphrase(NamedTuple):
    """Holds one sentence of ParaRules, and the triples or the rule that it stands for."""

    text: str
    parts: list[str]


Mappings = Mapping[str, list[Paraphrase]]  # by the number of the theory


def mapping_rows(text: str, path: str, wanted: Sequence[str]) -> list[list[str]]:
    header, *rows = [line.split("\t") for line in text.splitlines() if line.strip()] or [[]]
    if not set(wanted) <= set(header) or any(len(row) <= max(map(header.index, wanted)) for row in rows):
        raise FileError(f"{path}: a mappings file has the tab-separated columns {', '.join(wanted)}")
    return [[row[header.index(column)] for column in wanted] for row in rows]


def read_mappings(text: str, path: str) -> Mappings:
    theories: dict[str, list[Paraphrase]] = {}
    for theory, sentence, parts in mapping_rows(text, path, ("Theory", "NLSentence", "Triple/RuleIDs")):
        theories.setdefault(_theory_number(theory), []).append(Paraphrase(sentence.strip(), parts.split()))
    return theories


def _theory_number(name: str) -> str:
    return "".join(re.findall(r"\d+", name)[-1:])


def _answer(label: object) -> Answer:
    return Answer(str(label).lower())


def _world(name: str, labels: list[object]) -> World:
    return World.OPEN if "-OWA-" in name or Answer.UNKNOWN in map(_answer, labels) else World.CLOSED


def _mapped(record: Record, text: str, mappings: Mappings | None) -> list[Paraphrase]:
    if mappings is None:
        return []
    paraphrases = mappings.get(_theory_number(record["id"]), [])
    if "".join("".join(one.text for one in paraphrases).split()) != "".join(text.split()):
        raise ValueError(f"the mappings file does not hold the sentences of {record['id']}")
    return paraphrases


def plain_problems(record: Record, mappings: Mappings | None, as_written: bool) -> Iterator[Problem]:
    """Yields the problems in one line of RuleTaker's `X.jsonl`."""
    paraphrases = _mapped(record, record["context"], mappings)
    sentences = tuple(one.text for one in paraphrases) or split_sentences(record["context"])
    order = record.get("meta", {}).get("sentenceScramble")
    if order and not as_written:
        sentences = tuple(sentence for _, sentence in sorted(zip(order, sentences, strict=True)))
    world = _world(record["id"], [question["label"] for question in record["questions"]])
    for question in record["questions"]:
        depth = question.get("meta", {}).get("QDep")
        answer = _answer(question["label"])
        if "QCat" in question.get("meta", {}):
            yield Problem(question["id"], _animals_as_things(sentences), question["text"], world, answer, int(depth))
        else:
            yield Problem(question["id"], sentences, question["text"], world, answer, depth, depth_is_of_proof=True)


def _animals_as_things(sentences: Sequence[str]) -> tuple[str, ...]:
    """PARARULE-Plus, whose questions have a `QCat`, uses "animals" as RuleTaker uses "things"."""
    return tuple(re.sub(r"\banimals\b", "things", sentence) for sentence in sentences)


def meta_problems(record: Record, mappings: Mappings | None) -> Iterator[Problem]:
    """Yields the problems in one line of RuleTaker's `meta-X.jsonl`, which has gold proofs."""
    paraphrases = _mapped(record, record.get("theory", ""), mappings) or _own_sentences(record)
    sentences = tuple(one.text for one in paraphrases) or split_sentences(record["theory"])
    numbers = {part: number for number, one in enumerate(paraphrases, 1) for part in one.parts}
    world = _world(record["id"], [question["answer"] for question in record["questions"].values()])
    originals = record["triples"] | record["rules"]
    plain = tuple(_as_one_sentence([originals[part]["text"] for part in one.parts]) for one in paraphrases)
    for name, question in record["questions"].items():
        yield Problem(
            f"{record['id']}-{name}",
            sentences,
            question["question"],
            world,
            _answer(question["answer"]),
            question.get("QDep"),
            gold_trees(question["proofs"], numbers) if numbers else (),
            depth_is_of_proof=True,
            plain_sentences=() if plain == sentences else plain,
        )


def _as_one_sentence(texts: list[str]) -> str:
    return " and ".join(text.rstrip(".") for text in texts) + "."


def _own_sentences(record: Record) -> list[Paraphrase]:
    """Returns the sentences of `record`, or none if it is paraphrased and does not say where they end."""
    if "sentences" in record:
        parts = record["mappings"].items()
        return [Paraphrase(text, [p for p, at in parts if at == name]) for name, text in record["sentences"].items()]
    own = [Paraphrase(part["text"], [name]) for name, part in (record["triples"] | record["rules"]).items()]
    paraphrased = "theory" in record and {one.text for one in own} != set(split_sentences(record["theory"]))
    return [] if paraphrased else own
