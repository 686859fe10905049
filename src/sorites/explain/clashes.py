"""Offers the sentence with "unless" that would settle a clash between two rules."""

from typing import NamedTuple

from sorites.compile.questions import Query
from sorites.document.sentences import Sentence
from sorites.english.phrases import Name
from sorites.english.splitting import is_sentence
from sorites.english.writer import Writer
from sorites.kernel import CheckedAnswer, applied_rule
from sorites.kernel.steps import Derivation
from sorites.logic import Answer, Defeated, FromSentence, Rule, Variable, renamed

_PRONOUNS = (Name("they", "they", plural=True), Name("you", "you", plural=True), Name("it", "it"))


class WayOut(NamedTuple):
    general: Sentence
    exception: Sentence
    rewrite: str  # of the general one

    @property
    def advice(self) -> str:
        sources = f"{self.general.source} and {self.exception.source}"
        return f'{sources} clash; if the second is an exception, write the first as "{self.rewrite}"'


def clash_warnings(checked: CheckedAnswer, query: Query) -> list[str]:
    return [found.advice] if (found := way_out(checked, query)) else []


def way_out(checked: CheckedAnswer, query: Query) -> WayOut | None:
    """Returns a rewrite, if the answer is contradictory and two sentences give its two sides."""
    if checked.answer is not Answer.CONTRADICTORY or checked.rows is not None:
        return None
    steps, rules = checked.proof.steps, {}
    for step in (steps[index] for index in checked.proof.conclusions):
        if isinstance(step, Derivation):
            rules[step.literal.negated] = applied_rule(checked.theory, step, [steps[index] for index in step.premises])
    granting, denying = rules.get(False), rules.get(True)
    if granting is None or denying is None:
        return None
    for general, special in ((granting, denying), (denying, granting)):
        if (rewrite := _with_unless(general, special, query)) is not None:
            return WayOut(query.sources[general.sentence - 1], query.sources[special.sentence - 1], rewrite)
    return None


def _with_unless(general: Rule, special: Rule, query: Query) -> str | None:
    """Returns the sentence of `general` with the conditions of `special` as an exception, if that reads back."""
    if not all(isinstance(rule.origin, FromSentence) and rule.head.args for rule in (general, special)):
        return None
    subject, its_subject = general.head.args[0], special.head.args[0]
    if not isinstance(subject, Variable) or not isinstance(its_subject, Variable):
        return None
    text = query.sources[general.sentence - 1].text.rstrip(".")
    for pronoun in _PRONOUNS[1:2] if "you" in text.lower().split() else _PRONOUNS:
        shared = renamed(general.body, {subject: pronoun.key})
        own = [item for item in renamed(special.body, {its_subject: pronoun.key}) if item not in shared]
        if not own or any(item.literal.variables or isinstance(item.literal.predicate, Defeated) for item in own):
            return None
        vocabulary = query.vocabulary.copy()
        vocabulary.add(pronoun)
        conditions = " and ".join(map(Writer(vocabulary, query.compiled.theory.world).condition, own))
        rewrite = f"{text}, or {conditions}." if " unless " in text else f"{text} unless {conditions}."
        if is_sentence(rewrite):
            return rewrite
    return None
