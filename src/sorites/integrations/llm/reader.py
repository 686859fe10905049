"""Has a language model rewrite the sentences that the grammar refuses, so that the grammar can read the rewrites."""

import re
from collections.abc import Sequence
from dataclasses import replace
from importlib.resources import files
from itertools import islice

from sorites.compile.driver import compile_sentences
from sorites.compile.guesses import Guessed, Rewording
from sorites.compile.stated import Stated, stated_by
from sorites.document.lines import plain
from sorites.document.sentences import Sentence
from sorites.english.lexicon.words import REFUSED
from sorites.english.splitting import split
from sorites.english.writer import Writer
from sorites.errors import LimitError, ReadError, Refusal
from sorites.integrations.llm.client import Client, Completion, Messages
from sorites.integrations.llm.endpoint import Endpoint
from sorites.logic import Literal, Variable, World
from sorites.problems.exercise.reply import after_thinking

MAX_REWRITES = 500
_TRIES = 2
_LONGEST = 2000  # characters in a rewrite
_MOST_WORDINGS = 150
_NEGATIONS = frozenset("not no never nobody none nothing neither nor cannot unless except without".split())
_DECORATION = re.compile(r"(?i)^(?:```\w*|[-*•] |\d{1,2}[.)] |(?:rewrite|rewritten(?: sentences?)?):)|[*`]")


class EndpointReader:
    def __init__(self, endpoint: Endpoint) -> None:
        self._client = Client(endpoint)

    def joined(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        return list(sentences)

    def reword(self, sentences: Sequence[Sentence], world: World) -> list[Rewording]:
        results = compile_sentences(sentences, world).results
        refused = {place: one.refusal for place, one in enumerate(results) if one.refusal is not None}
        if len(refused) > MAX_REWRITES:
            raise LimitError(
                f"the grammar refuses {len(refused):,} sentences, and at most {MAX_REWRITES} are rewritten"
            )
        rewordings = [Rewording(sentence) for sentence in sentences]
        wordings = _wordings(stated_by(results)) if refused else ""
        talks = {place: _opening(sentences[place], refusal, wordings) for place, refusal in refused.items()}
        faults: dict[int, str] = {}
        for _ in range(_TRIES):
            asked = [(sentences[place].source, talk) for place, talk in talks.items()]
            for place, completion in zip(list(talks), self._client.complete(asked), strict=True):
                faults.pop(place, None)
                if isinstance(outcome := rewording_in(sentences[place], completion), Rewording):
                    rewordings[place] = outcome
                else:
                    faults[place], rewordings[place] = outcome, Rewording(sentences[place])
            unread = _unread(rewordings, world)
            talks = {
                place: [*talks[place], *_objection(rewordings[place], why)]
                for place, why in unread.items()
                if place in talks
            }
            for place in talks:
                faults[place] = f"nor is its rewrite read, '{unread[place].sentence}': {unread[place].reason}"
        if faults:
            raise ReadError(
                replace(refused[one], reason=f"{refused[one].reason}; {faults[one]}") for one in sorted(faults)
            )
        return rewordings


def _unread(rewordings: Sequence[Rewording], world: World) -> dict[int, Refusal]:
    """Returns the grammar's refusal of each rewrite that it cannot read, by the position of the sentence."""
    parts = [(place, part) for place, one in enumerate(rewordings) for part in one.sentences]
    results = compile_sentences([part for _, part in parts], world).results
    refusals = ((place, result.refusal) for (place, _), result in zip(parts, results, strict=True))
    return {place: why for place, why in refusals if why is not None and rewordings[place].guess}


def _wordings(stated: Stated) -> str:
    """Lists the wordings of the predicates read so far. A rewrite must reuse them to mean the same predicates."""
    writer, letters = Writer(stated.vocabulary), [Variable(letter) for letter in "XYZUVW"]
    shapes = {
        Literal(one.predicate, tuple(letters[: len(one.args)])): None
        for rule in stated.rules
        for one in rule.literals
        if one.predicate in stated.vocabulary.spellings and len(one.args) <= len(letters)
    }
    return "\n".join(map(writer.clause, islice(shapes, _MOST_WORDINGS)))


def _opening(sentence: Sentence, refusal: Refusal, wordings: str) -> Messages:
    instructions = files(__package__).joinpath("rewriting.txt").read_text(encoding="utf-8")
    known = f"The rulebook's wordings:\n{wordings}\n\n" if wordings else ""
    request = f"{known}The parser's objection: {refusal.reason}\n\nRewrite this sentence:\n{sentence.text}"
    return [{"role": "system", "content": instructions}, {"role": "user", "content": request}]


def _objection(rewording: Rewording, refusal: Refusal) -> Messages:
    said = "\n".join(one.text for one in rewording.sentences)
    request = f"The parser refuses '{refusal.sentence}': {refusal.reason}. {refusal.rewrite}\n\nRewrite this sentence:"
    return [{"role": "assistant", "content": said}, {"role": "user", "content": f"{request}\n{rewording.written.text}"}]


def rewording_in(sentence: Sentence, completion: Completion) -> Rewording | str:
    """Returns the rewrite of `sentence` that `completion` holds, or the reason why it holds none."""
    if completion.trouble is not None:
        return f"it was not rewritten, since {completion.reason}"
    lines = (_DECORATION.sub("", line.strip()).strip() for line in (after_thinking(completion.text) or "").splitlines())
    texts = [plain(line[1:-1] if line[0] == line[-1] == '"' else line) for line in lines if line]
    if any(re.search(r"\bCANNOT\b", text) for text in texts):
        return "the model finds no rewrite that keeps its meaning"
    if not 0 < sum(map(len, texts)) <= _LONGEST or not all(map(str.isprintable, texts)):
        return "the model's reply is not a rewrite"
    # A line that the splitter would drop, as a heading or a comment, is kept for the grammar to refuse.
    parts = tuple(part for text in texts for part in [one.text for one in split(text)] or [text])
    reading = " ".join(parts)
    return Rewording(
        sentence, Guessed(sentence.line, sentence.text, reading, None, _dropped(sentence.text, reading)), parts
    )


def _dropped(text: str, reading: str) -> tuple[str, ...]:
    """Returns the figures and the logical words that are in `text` but not in its rewrite, `reading`."""
    before, after = (re.findall(r"\d+(?:[.,]\d+)*|\w+", one.lower().replace("n't", " not")) for one in (text, reading))
    logical = {*REFUSED, "or"}
    if _NEGATIONS.isdisjoint(after):
        logical |= _NEGATIONS
    return tuple(dict.fromkeys(word for word in before if (word in logical or word[0].isdigit()) and word not in after))
