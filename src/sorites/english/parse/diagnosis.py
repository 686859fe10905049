"""Names the construction that kept a sentence from parsing. The parser itself knows only how far it got."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sorites.english.lexicon import words
from sorites.english.lexicon.words import Advice
from sorites.english.parse.objections import objection
from sorites.english.parse.reported import reported_speech
from sorites.english.parse.tagging import Token
from sorites.english.trouble import Cause, TroubleError

_QUESTION_FORMS = "Ask about something that is named ('Is ...?', 'Can ...?'), or start with 'who' or 'which'."
_AUXILIARIES = frozenset("am are can did do does had has have is may must shall should was were will".split())
_STARTING_CLAUSES = frozenset("if unless when whenever where once provided".split())
_DASHES = frozenset("-\N{EN DASH}\N{EM DASH}")
_PUNCTUATION = frozenset(",;:()[]•&")
_EXAMPLES = ("for example", "for instance", "such as", "including", "eg", "ie")
_CONCESSIONS = ("whatever", "whichever", "no matter")
_LONGEST_OPENING = 10  # words before the comma

_BRACKETS = Advice(
    "brackets may group conditions or hold an 'unless', and these hold a remark",
    "Drop the remark, or make it a sentence of its own.",
)
_DASH = Advice(
    "a dash does not say how what follows it bears on the rest",
    "Join the parts with 'if', 'unless' or 'and', or make them two sentences.",
)
_COLON = Advice(
    "a colon is read only before a list of conditions, or of things that are named",
    "Write a whole sentence for each thing that follows it.",
)
_EXAMPLE = Advice(
    "examples leave open what else is included", "Drop the examples, or write a sentence for each case that is meant."
)
_CONCESSION = Advice(
    "it says that something makes no difference, which may set another rule aside",
    "Drop that part, and put any exception into the rule that it changes.",
)
_NOT_ALL = Advice("'not all' and 'not every' do not say which ones", "Name those that are left out, or describe them.")
_ECHO = Advice("it leans on the words of the sentence before", "Write it in full, with its own subject and verb.")
_INVERTED = Advice("a condition is read only after a word such as 'if' or 'when'", "Start it with 'If'.")
_NO_SUBJECT = Advice("it has a verb and no subject", "Say who or what it is about, or join it to its lead-in.")
_INSTRUCTION = Advice(
    "it is an instruction, and states neither a fact nor a rule",
    "Say who must or may do it, or put '#' before it to make it a comment.",
)
_FRAGMENT = Advice("it has no verb, so it states nothing", "Finish it, or put '#' before it to make it a heading.")
_POINTER = Advice("it points back to something without naming it", "Repeat the name or the noun that is meant.")
_OPENING = Advice(
    "the words before the comma may limit the rest, and are not a condition with 'if'",
    "Put them as a condition with 'if', or drop them if they limit nothing.",
)
_INTERRUPTION = Advice(
    "a remark between commas interrupts the sentence", "Drop the remark, or make it a sentence of its own."
)


class _Stop(NamedTuple):
    """Where the parser stopped: `position` is that of the first token that fits no form, or of the last token."""

    tokens: Sequence[Token]
    position: int
    ran_out: bool  # every token fitted, and more were needed

    def nearby(self) -> Sequence[Token]:
        """Returns the tokens that may be to blame. A parser that ran out may have gone astray at any of them."""
        return self.tokens if self.ran_out else self.tokens[max(0, self.position - 2) : self.position + 1]


_Finding = tuple[Token, Advice] | None


def unparsed(tokens: Sequence[Token], reached: int, asking: bool) -> TroubleError:
    """Returns why `tokens` make no sentence, given that the parser got as far as position `reached`."""
    if not tokens:
        return TroubleError(0, "it has no words", "Write a sentence, or remove it.")
    stop = _Stop(tokens, min(reached, len(tokens) - 1), reached >= len(tokens))
    if not asking and (reported := reported_speech(tokens)):
        return reported
    trouble = _refused_word(stop) or (None if asking else _construction(stop)) or _figure(stop) or _misfit(stop, asking)
    trouble.cause = Cause.UNPARSED
    return trouble


def _refused_word(stop: _Stop) -> TroubleError | None:
    """A word that carries logic, where the parser stopped or just before, is the likeliest cause."""
    for token in reversed(stop.nearby()):
        if token.word in words.REFUSED and not token.proper:
            return objection(token, words.REFUSED[token.word])
    return None


def _figure(stop: _Stop) -> TroubleError | None:
    for token in reversed(stop.nearby()):
        if token.values and (token is stop.tokens[stop.position] or not token.can_be("NUMBER")):
            return objection(token, words.QUANTITY)
    return None


def _construction(stop: _Stop) -> TroubleError | None:
    for check in _CHECKS:
        if found := check(stop):
            return TroubleError(found[0].offset, *found[1])
    return None


def _misfit(stop: _Stop, asking: bool) -> TroubleError:
    """Says no more than where the parser stopped."""
    token = stop.tokens[stop.position]
    if stop.ran_out:
        reason = "it ends before it makes a whole sentence"
        advice = "Check that each clause has a subject and a verb, or split it into shorter sentences."
    else:
        reason = f"'{token.text}' does not fit here in any form of sentence that is read"
        advice = f"Reword the part around '{token.text}', or split it into shorter sentences."
    return TroubleError(token.offset, reason, _QUESTION_FORMS if asking else advice)


def _is_finite(token: Token) -> bool:
    return token.word in _AUXILIARIES or any(token.can_be(tag, 1) for tag in ("VERB", "VERBS", "PAST"))


def _phrase_in(tokens: Sequence[Token], phrases: Sequence[str]) -> Token | None:
    """Returns the first token that starts one of `phrases`, each of one word or two."""
    for position, token in enumerate(tokens):
        if token.word in phrases or " ".join(one.word for one in tokens[position : position + 2]) in phrases:
            return token
    return None


def _first_words(stop: _Stop) -> _Finding:
    """Finds a sentence that starts as no statement does."""
    first, *rest = stop.tokens
    second = rest[0].word if rest else ""
    if first.word == "not" and second in ("all", "every", "everyone", "everybody"):
        return first, _NOT_ALL
    if first.word in ("nor", "neither", "so") and second in _AUXILIARIES:
        return first, _ECHO
    if first.word in ("this", "that", "these", "those", "both") and second in (*_AUXILIARIES, "applies", "means"):
        return first, _POINTER
    if first.word in ("should", "were", "had") and any(token.word == "," for token in rest):
        return first, _INVERTED
    if first.word in ("please", "never") or (first.word == "do" and second in ("not", "this")):
        return first, _INSTRUCTION
    if first.word in ("are", "is", "be", "have", "has"):
        return first, _NO_SUBJECT
    return None


def _mark(stop: _Stop) -> _Finding:
    """Finds a punctuation mark or a symbol at which the parser stopped."""
    for token in reversed(stop.tokens[max(0, stop.position - 1) : stop.position + 1]):
        if token.word in ("(", ")"):
            return token, _BRACKETS
        if token.word in _DASHES:
            return token, _DASH
        if token.word == ":":
            return token, _COLON
        if token.word not in _PUNCTUATION and not any(map(str.isalnum, token.text)):
            return token, Advice(f"the mark '{token.text}' is not read here", "Remove it, or write it as a word.")
    return None


def _loose_phrase(stop: _Stop) -> _Finding:
    passed = stop.tokens[: stop.position + 2]
    if token := _phrase_in(passed, _CONCESSIONS):
        return token, _CONCESSION
    if token := _phrase_in(passed, _EXAMPLES):
        return token, _EXAMPLE
    return None


def _fragment(stop: _Stop) -> _Finding:
    if any(map(_is_finite, stop.tokens[1:])) or _is_command(stop.tokens):
        return None
    return stop.tokens[0], _FRAGMENT


def _is_command(tokens: Sequence[Token]) -> bool:
    """Returns whether `tokens` start with a bare verb and its object, as in "Phone the helpline"."""
    if len(tokens) < 2 or not tokens[0].can_be("VERB"):
        return False
    return tokens[1].word in ("a", "an", "the", "this", "if", "us") or tokens[1].can_be("OWN")


def _command(stop: _Stop) -> _Finding:
    """Finds an instruction, alone or after an opening such as "To apply,"."""
    tokens = stop.tokens
    start = 0
    if tokens[0].word in ("to", *_STARTING_CLAUSES):
        start = next((position + 1 for position, token in enumerate(tokens) if token.word == ","), 0)
    return (tokens[start], _INSTRUCTION) if _is_command(tokens[start:]) else None


def _commas(stop: _Stop) -> _Finding:
    """Finds an opening phrase, or a remark between two commas, at or before the place where the parser stopped."""
    tokens = stop.tokens
    commas = [position for position, token in enumerate(tokens) if token.word == ","]
    if not commas or tokens[0].word in _STARTING_CLAUSES:
        return None
    opens = tokens[0].can_be("PREP") or (tokens[0].word == "that" and commas[0] == 2)
    if opens and commas[0] <= _LONGEST_OPENING and stop.position <= commas[0] + 3:
        return tokens[0], _OPENING
    if len(commas) < 2 or not commas[0] <= stop.position <= commas[1] + 1 or commas[1] + 1 == len(tokens):
        return None
    resumes = tokens[commas[1] + 1].word in _AUXILIARIES or tokens[commas[1] + 1].can_be("VERBS")
    if resumes or tokens[commas[0] - 1].word in _AUXILIARIES:
        return tokens[commas[0] + 1], _INTERRUPTION
    return None


_CHECKS: tuple[Callable[[_Stop], _Finding], ...] = (_first_words, _command, _loose_phrase, _mark, _commas, _fragment)
