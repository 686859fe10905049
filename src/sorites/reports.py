"""What is reported of a rulebook and its answers, alike by the command, the HTTP API and the MCP server."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from sorites.compile.driver import Compilation, compile_sentences
from sorites.compile.inputs import Inputs
from sorites.compile.stated import stated_by
from sorites.document.sentences import Sentence
from sorites.english.phrases import Vocabulary
from sorites.english.writer import Writer
from sorites.errors import LimitError, ReadError, Refusal
from sorites.explain import html
from sorites.explain.fields import Fields
from sorites.explain.further import Further
from sorites.explain.verdict import JSON_VERSION, Verdict, explanation_of
from sorites.logic import UNDEFINED, Defeated, Literal, Rule, Variable, World, renamed_rule
from sorites.logic.functions import Calculation
from sorites.lowering.alternatives import with_standard_variables
from sorites.rulebook import Rulebook, method_of, rewordings_of, suggestions_for


def answered(book: Rulebook, verdict: Verdict) -> Fields:
    return verdict.as_dict() | {"guesses": [one._asdict() for one in book.guesses], "rulebook_warnings": book.warnings}


def further(book: Rulebook, verdict: Verdict, why_not: bool, missing: bool) -> Further:
    """Returns what --why-not and --missing add. They add nothing to a list."""
    if verdict.answers is not None and not explanation_of(verdict).asks_for_figure:
        return Further()
    reasons = book.why_not(verdict.question) if why_not else None
    return Further(reasons, suggestions_for(book, verdict.question) if missing else None)


def unanswered(question: str, error: ReadError | LimitError) -> Fields:
    beyond = Refusal(question, 0, 1, 0, str(error), "Use --prover exact.")
    refusals = error.refusals if isinstance(error, ReadError) else [beyond]
    return {
        "version": JSON_VERSION,
        "question": question,
        "answer": None,
        "checked": False,
        "status": "refused",
        "proof": [],
        "proof_text": None,
        "refusals": list(map(asdict, refusals)),
    }


def page(book: Rulebook, markup: html.Markup) -> str:
    """Returns a page of the answers that `markup` has been given, beside the rulebook."""
    rewordings = rewordings_of(book)
    guesses = [f"line {one.line}: '{one.text}' is taken as '{one.reading}' ({one.caution})" for one in book.guesses]
    return html.document(
        markup, [part for one in rewordings for part in one.sentences], [*guesses, *book.warnings], method_of(book)
    )


def understood(rules: Iterable[Rule], vocabulary: Vocabulary, world: World) -> dict[int, list[str]]:
    """Returns the rules in English, by the number of their sentence."""
    writer, found = Writer(vocabulary, world), dict[int, list[str]]()
    for rule in rules:
        # A condition that stands for several is written out where it is used.
        is_worded = rule.head.predicate in vocabulary.spellings or isinstance(rule.head.predicate, Defeated)
        if is_worded and UNDEFINED not in rule.positive:
            sure = rule._replace(body=tuple(item for item in rule.body if not _is_ambiguous(item.literal)))
            found.setdefault(rule.sentence, []).append(
                writer.rule(_with_sums_inline(with_standard_variables(sure), writer))
            )
    return {number: list(dict.fromkeys(texts)) if number else texts for number, texts in found.items()}


def _with_sums_inline(rule: Rule, writer: Writer) -> Rule:
    """Returns a rule, only to be written, that ends "then X's fee is Y × Z" and needs no letter for the result."""
    for item in rule.functions:
        result, rest = item.args[-1], tuple(other for other in rule.body if other != item)
        if isinstance(item.function, Calculation) and all(result not in other.literal.args for other in rest):
            return (
                renamed_rule(rule._replace(body=rest), {result: Variable(writer.working(item.literal))})
                if rest
                else rule
            )
    return rule


def _is_ambiguous(literal: Literal) -> bool:
    return isinstance(literal.predicate, Defeated) and literal.predicate.is_ambiguous


def inspected(inputs: Inputs, world: World) -> Fields:
    """Returns how each sentence is read or why it is refused and, if none is, the rulebook's faults."""
    return inspection_of(compile_sentences(inputs.sentences, world), inputs, world)


def inspection_of(compilation: Compilation, inputs: Inputs, world: World) -> Fields:
    from sorites.queries.findings import Inspector

    results, reading = compilation
    refusals = [result.refusal for result in results if result.refusal is not None]
    findings = [] if reading is None else [one._asdict() for one in Inspector(reading).findings()]
    stated = stated_by(results) if reading is None else reading.stated
    rules = understood(stated.rules, stated.vocabulary, world)
    own = enumerate(results[: len(inputs.with_rows or inputs.rulebook.sentences)], 1)
    sentences = [_sentence(one, refusal is not None, rules.get(number, [])) for number, (one, _, refusal) in own]
    return _inspection(sentences, refusals, findings, inputs.notes(stated))


def inspected_classically(inputs: Inputs) -> Fields:
    """Returns the same for the classical world, where the one fault is that the sentences have no model."""
    from sorites.queries.classical import ClassicalText

    try:
        text = ClassicalText(inputs.sentences, are_formulas=False)
    except ReadError as error:
        refused = {(one.line, one.sentence) for one in error.refusals}
        starts = [(one, any((line, one.text) in refused for _, line, _ in one.places)) for one in inputs.sentences]
        return _inspection([_sentence(one, is_refused, []) for one, is_refused in starts], error.refusals, [], [])
    clashing = list(dict.fromkeys(one.source for one in text.clashing()))
    message = "these sentences cannot all be true; take one out, or narrow it"
    findings = [{"kind": "contradiction", "message": message, "sources": clashing}] if clashing else []
    sentences = [_sentence(one, False, [rule]) for one, rule in zip(inputs.sentences, text.readings(), strict=True)]
    return _inspection(sentences, [], findings, [])


def _sentence(sentence: Sentence, is_refused: bool, rules: list[str]) -> Fields:
    place = {"line": sentence.line, "column": sentence.place(0)[1]}
    return {**place, "text": sentence.text, "refused": is_refused, "rules": rules}


def _inspection(
    sentences: list[Fields], refusals: Sequence[Refusal], findings: list[Fields], warnings: Sequence[str]
) -> Fields:
    return {
        "version": JSON_VERSION,
        "ok": not refusals and not findings,
        "refusals": [asdict(one) for one in refusals],
        "findings": findings,
        "warnings": list(warnings),
        "sentences": sentences,
    }
