"""Parses one formula by recursive descent. From the tightest, the order is ¬, ∧, ∨, ⊕, →, ↔."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sorites.document.sentences import Sentence
from sorites.english.trouble import TroubleError
from sorites.logic import Variable
from sorites.logic.first_order import EQUALS, Atom, Compound, Connective, Proposition, Quantified, joined, negation

MAX_NESTING = 40
_SPELLINGS = {
    "↔": "<-> <=> ⟷ ⇔ ≡",
    "→": "-> => ⟶ ⇒ ⊃",
    "←": "<-",
    "⊕": "⊻",
    "∨": "|| |",
    "∧": "&& & ^",
    "≠": "!=",
    "¬": "- ~ !",
    "(": "[",
    ")": "]",
}
_SYMBOLS = {spelling: symbol for symbol, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_KEYWORDS = {"all": "∀", "forall": "∀", "exists": "∃"}
_NAME = r"\w+(?:[-.'’+]+\w+)*[+'’]*"
_TOKEN = re.compile("|".join([_NAME, *map(re.escape, sorted(_SYMBOLS, key=len, reverse=True)), r"\S"]))
_VARIABLE_LIKE = re.compile(r"[u-z]\d?")
_HEADERS = re.compile(r"formulas\((?:assumptions|sos)\)\.|end_of_list\.|Premises:")
_LEVELS = ("↔", "→←", "⊕", "∨", "∧")
_CONNECTIVES = {"↔": Connective.IFF, "→": Connective.IMPLIES, "⊕": Connective.XOR}


class _Token(NamedTuple):
    text: str  # empty at the end
    offset: int

    @property
    def is_name(self) -> bool:
        return re.match(r"\w", self.text) is not None


def formula_lines(text: str, origin: str = "") -> Iterator[Sentence]:
    """Yields a sentence for each line that has a formula. A comment starts at "%", "#", "//" or Logic-LM's ":::"."""
    for number, line in enumerate(text.splitlines(), 1):
        formula = re.split(r"%|#|//|:::", line)[0]
        if formula.strip() and not _HEADERS.fullmatch(formula.strip()):
            yield Sentence(formula.strip(), ((0, number, len(formula) - len(formula.lstrip()) + 1),), origin)


def parse_formula(text: str) -> Proposition:
    """Raises TroubleError, at the offending symbol.

    A quantifier governs only the next formula, as in Prover9. If that leaves a variable unbound, as it does in
    "∀x Cat(x) → Grey(x)", each quantifier reaches as far as it can.
    """
    try:
        return _Parser(text, is_scope_wide=False).whole()
    except _UnboundError:
        return _Parser(text, is_scope_wide=True).whole()


class _UnboundError(TroubleError):
    pass


class _Parser:
    def __init__(self, text: str, is_scope_wide: bool) -> None:
        self._is_scope_wide = is_scope_wide
        text = text.rstrip().removesuffix("?").removesuffix(".")
        self._tokens = [_Token(_SYMBOLS.get(one[0], one[0]), one.start()) for one in _TOKEN.finditer(text)]
        self._tokens += [_Token("", len(text))] * 2
        self._place = self._nesting = 0
        self._bound: list[str] = []

    @property
    def _next(self) -> _Token:
        return self._tokens[self._place]

    def _take(self, *texts: str) -> str | None:
        if self._next.text not in texts:
            return None
        self._place += 1
        return self._tokens[self._place - 1].text

    def _expected(self, what: str) -> TroubleError:
        found = f"'{self._next.text}'" if self._next.text else "the end"
        advice = "Write one formula a line, such as ∀x (Cat(x) → Grey(x)), or all x (cat(x) -> grey(x))."
        return TroubleError(self._next.offset, f"{what} is expected here, and not {found}", advice)

    def _deeper(self) -> None:
        self._nesting += 1
        if self._nesting > MAX_NESTING:
            raise TroubleError(self._next.offset, f"it is nested over {MAX_NESTING} deep", "Split it into several.")

    def whole(self) -> Proposition:
        formula = self._binary(0)
        if self._next.text:
            raise self._expected("a connective")
        return formula

    def _binary(self, level: int) -> Proposition:
        if level == len(_LEVELS):
            return self._unary()
        left = self._binary(level + 1)
        if _LEVELS[level] in "∨∧":
            parts = [left]
            while self._take(_LEVELS[level]):
                parts.append(self._binary(level + 1))
            return joined(Connective.OR if _LEVELS[level] == "∨" else Connective.AND, parts)
        if (symbol := self._take(*_LEVELS[level])) is None:
            return left
        self._deeper()
        right = self._binary(level)
        self._nesting -= 1
        if symbol == "←":
            return Compound(Connective.IMPLIES, (right, left))
        return Compound(_CONNECTIVES[symbol], (left, right))

    def _unary(self) -> Proposition:
        self._deeper()
        formula: Proposition
        is_keyword = self._next.text in _KEYWORDS and self._tokens[self._place + 1].is_name
        if self._take("¬"):
            formula = negation(self._unary())
        elif self._take("("):
            formula = self._binary(0)
            if not self._take(")"):
                raise self._expected("a connective or ')'")
        elif quantifier := self._take("∀", "∃", *(_KEYWORDS if is_keyword else ())):
            formula = self._quantified(_KEYWORDS.get(quantifier, quantifier) == "∀")
        else:
            formula = self._atom()
        self._nesting -= 1
        return formula

    def _quantified(self, is_universal: bool) -> Proposition:
        token = self._name("a variable")
        name, dot, rest = token.text.partition(".")
        if dot:  # In NLTK's "all x.P(x)", the full stop is no part of a name.
            self._tokens.insert(self._place, _Token(rest, token.offset + len(name) + 1))
        self._take(".", ":")
        self._bound.append(name)
        self._deeper()
        if self._take(","):
            body = self._quantified(is_universal)
        else:
            body = self._binary(0) if self._is_scope_wide else self._unary()
        self._nesting -= 1
        self._bound.pop()
        return Quantified(is_universal, Variable(name), body)

    def _name(self, what: str) -> _Token:
        if not self._next.is_name:
            raise self._expected(what)
        self._place += 1
        return self._tokens[self._place - 1]

    def _atom(self) -> Proposition:
        if self._tokens[self._place + 1].text in ("=", "≠"):
            left, symbol, right = self._term(), self._take("=", "≠"), self._term()
            return Atom(EQUALS, (left, right)) if symbol == "=" else negation(Atom(EQUALS, (left, right)))
        predicate, args = self._name("a formula"), []
        if self._take("("):
            args.append(self._argument())
            while self._take(","):
                args.append(self._argument())
            if not self._take(")"):
                raise self._expected("',' or ')'")
        if self._next.text in ("=", "≠"):
            raise _function(predicate)
        return Atom(predicate.text, tuple(args))

    def _argument(self) -> str | Variable:
        """Between brackets, a name may have spaces in it."""
        term = self._term()
        while isinstance(term, str) and self._next.is_name and self._next.text not in self._bound:
            term = f"{term} {self._name('a name').text}"
        return term

    def _term(self) -> str | Variable:
        token = self._name("a name or a variable")
        if self._next.text == "(":
            raise _function(token)
        if token.text in self._bound:
            return Variable(token.text)
        if _VARIABLE_LIKE.fullmatch(token.text):  # Prover9 would take it as universal, and FOLIO as a name.
            advice = f"Put brackets round all that ∀{token.text} or ∃{token.text} governs, or choose another name."
            raise _UnboundError(token.offset, f"no quantifier binds '{token.text}' here", advice)
        return token.text


def _function(token: _Token) -> TroubleError:
    advice = "Use a relation in its place, with one more argument for the value."
    return TroubleError(token.offset, f"'{token.text}' is used as a function, and functions are not decided", advice)
