"""A rulebook as a program for clingo. Where no cycle runs through negation, its one answer set is our model."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from decimal import Decimal

from sorites.compile.reading import Reading
from sorites.english.lexicon import quantities
from sorites.english.writer import Writer
from sorites.errors import LimitError
from sorites.explain.integers import LARGEST
from sorites.logic import WORDING, Absent, EmptyCell, Literal, Predicate, Rule, Term, Value, Variable
from sorites.printable import printable_line

BASES = {"days": "days", "hours": "seconds", "lb": "ounces", "miles": "inches", quantities.CLOCK: "minutes"}


class ClingoProgram:
    def __init__(self, reading: Reading) -> None:
        self._reading, self._theory = reading, reading.compiled.theory
        for fact in reading.stated.records.facts.samples(1):
            if isinstance(cell := fact.head.predicate, EmptyCell):
                raise LimitError(
                    f"{reading.sources[fact.sentence - 1].source}, column '{cell.column}': clingo has no value for an"
                    " empty cell; fill it in, or export the rules alone"
                )
        self._writer = Writer(reading.compiled.vocabulary, reading.world)
        self._predicates: dict[Predicate, str] = {}
        self._notes: list[str] = []
        self._number_values()

    def _number_values(self) -> None:
        amounts: dict[str, set[Decimal]] = {}
        for value in (one for one in self._theory.constants if isinstance(one, Value)):
            amounts.setdefault(value.dimension, set()).add(value.decimal)
        self._integers = {dimension: self._numbered(dimension, found) for dimension, found in sorted(amounts.items())}

    def _integer(self, value: Value) -> int:
        return self._integers[value.dimension][value.decimal]

    def lines(self) -> Iterator[str]:
        yield f"% Exported by Sorites, for the {self._theory.world} world. neg_p is the proved negation of p."
        yield from map(printable_line, self._notes)
        if any(rule.ranging for rule in self._theory.rules):
            yield from (f"entity({self._term(name)})." for name in sorted(self._theory.entities))
        last = None
        for rule in sorted(self._theory.rules, key=lambda rule: (rule.sentence == WORDING, rule.sentence)):
            if rule.sentence != last:
                last, source = rule.sentence, self._reading.sources[rule.sentence - 1]
                yield ""
                comment = "By the wording alone" if last == WORDING else f"{source.source}: {source.text}".rstrip(": ")
                yield f"% {printable_line(comment)}"  # A line break in a file's name would end the comment.
            yield self._rule(rule)

    def _numbered(self, dimension: str, amounts: set[Decimal]) -> dict[Decimal, int]:
        """Clingo has only integers."""
        if dimension == quantities.DATE:
            self._notes.append("% Dates are written as YYYYMMDD.")
            return {amount: int(f"{date.fromordinal(int(amount)):%Y%m%d}") for amount in amounts}
        scale = 10 ** max(max(0, -int(amount.normalize().as_tuple().exponent)) for amount in amounts)
        unit = BASES.get(dimension, dimension) or "plain numbers"
        if max(map(abs, amounts)) * scale > LARGEST:
            self._notes.append(f"% Figures in {unit} are too large for clingo, and are replaced by their ranks.")
            return {amount: rank for rank, amount in enumerate(sorted(amounts))}
        if dimension or scale > 1:
            self._notes.append(
                f"% Figures in {unit} are " + ("whole numbers." if scale == 1 else f"multiplied by {scale}.")
            )
        return {amount: int(amount * scale) for amount in amounts}

    def _rule(self, rule: Rule) -> str:
        body = [("not " if isinstance(item, Absent) else "") + self.atom(item.literal) for item in rule.body]
        body += [f"entity({self._term(variable)})" for variable in rule.ranging]
        return self.atom(rule.head) + (f" :- {', '.join(body)}." if body else ".")

    def atom(self, literal: Literal) -> str:
        terms = list(map(self._term, literal.args))
        if literal.is_comparison:
            return f" {literal.predicate} ".join(terms)
        return "neg_" * literal.negated + self._predicate(literal) + (f"({', '.join(terms)})" if terms else "")

    def _predicate(self, literal: Literal) -> str:
        if literal.predicate not in self._predicates:
            name = "condition"
            if literal.predicate in self._reading.compiled.vocabulary.spellings:
                blank = Literal(literal.predicate, (Variable("\0"),) * len(literal.args))
                text = unicodedata.normalize("NFKD", self._writer.clause(blank).replace("\0's", "").replace(",", ""))
                name = "_".join(re.findall(r"[a-z0-9]+", text.encode("ascii", "ignore").decode().lower()))
            name = name if re.match(r"(?!neg_|not$|entity$)[a-z]", name) else f"p_{name}"
            taken = set(self._predicates.values())
            options = (name if count == 1 else f"{name}_{count}" for count in range(1, len(taken) + 2))
            self._predicates[literal.predicate] = next(option for option in options if option not in taken)
        return self._predicates[literal.predicate]

    def _term(self, term: Term) -> str:
        if isinstance(term, Variable):
            return re.sub(r"\W", "", term.name).capitalize()
        if isinstance(term, Value):
            return str(self._integer(term))
        if re.fullmatch(r"(?!not$)[a-z][a-z0-9_]*", term):
            return term
        return '"' + term.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
