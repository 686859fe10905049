"""Puts one question to many things, and gives each answer with its reasons. The kernel checks every one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sorites.analysis.reasons import Reason, Reasons, deciding
from sorites.english.reading import Inquiry, Reading
from sorites.errors import ReadError, SoritesError
from sorites.logic import ANY, Answer, Literal, Question
from sorites.parallel import forked_map
from sorites.proof.kernel import judge_each
from sorites.proof.steps import Derivation

_BATCH = 500  # goals in one proof
_WHO = "Who "


class Decision(NamedTuple):
    name: str
    source: str  # such as "people.csv, row 7"
    question: str
    answer: Answer | None  # None, if it hangs on how some wording is meant
    reason: str


class _Row(NamedTuple):
    key: str
    sentence: int
    kind: str


def why_not(inquiry: Inquiry) -> list[Reason]:
    """For each rule that could have concluded the goal, or a condition of such a rule, every condition that fails."""
    goal, setting = inquiry.question.goal, inquiry.setting
    if setting.prover.model.is_true(goal):
        return []
    proof = setting.prover.prove_each([goal], thorough=True)
    judge_each(setting.theory, [inquiry.question], proof)
    steps = [(index, proof.steps[index]) for index in proof.conclusions]
    undefined = setting.prover.model.is_possible(goal)
    roots = [index for index, step in steps if isinstance(step, Derivation) or (step.literal == goal and not undefined)]
    reasons = Reasons(inquiry, proof)
    return [reason for root in roots for reason in reasons.behind(root)]


def inquiries(reading: Reading, claims: Sequence[str]) -> list[Inquiry]:
    """A claim is "is eligible", or "Who is eligible?". With none, it is each last conclusion that the rules draw."""
    found = []
    for claim in claims:
        whole = claim.split()[:1] and claim.split()[0].casefold() in ("who", "which", "what")
        unfit = SoritesError(f"'{claim}' is not something to be said of each row, as 'is eligible' is")
        try:
            found.append(reading.ask(claim if whole else _WHO + claim, cautious=False))
        except ReadError as error:
            if not whole and error.refusals[0].offset <= len(_WHO):  # it does not start as a claim does
                raise unfit from error
            raise
        if found[-1].question.goal.args.count(ANY) != 1:
            raise unfit
        for warning in (one for one in found[-1].warnings() if not one.startswith("nothing is stated about")):
            raise SoritesError(f"'{claim}' cannot be decided: {warning}")
    if claims:
        return found
    used = {literal.predicate for rule in reading.rules for literal, _ in rule.body}
    heads = (rule.head.pattern({})._replace(negated=False) for rule in reading.rules if rule.body)
    last = [
        one
        for one in dict.fromkeys(heads)
        if one.predicate not in used and one.args[:1] == (ANY,) and len(one.variables) == 1
    ]
    if not last:
        raise SoritesError("say what is to be decided, as in 'is eligible'")
    return [Inquiry(Question(goal), reading.setting, reading.setting.vocabulary, reading.sources) for goal in last]


def decisions(reading: Reading, asked: Sequence[Inquiry], workers: int = 1) -> Iterator[Decision]:
    """Row by row. With several tables, a claim is put to the rows of those that its rules are about."""
    first_rows: dict[str, _Row] = {}
    for table in reading.records.tables:
        for sentence, key in enumerate(table.keys, table.first):
            first_rows.setdefault(key, _Row(key, sentence, table.kind))
    rows = list(first_rows.values())
    kinds = [_subjects(inquiry, {row.kind for row in rows}) for inquiry in asked]
    writer = asked[0].writer

    def batch_at(start: int) -> list[Decision]:
        batch, columns = rows[start : start + _BATCH], []
        for inquiry, its_kinds in zip(asked, kinds, strict=True):
            keys = [row.key for row in batch if row.kind in its_kinds]
            columns.append(dict(zip(keys, _decided(inquiry, keys), strict=True)))
        sourced = ((row.key, reading.sources[row.sentence - 1].source) for row in batch)
        return [
            Decision(writer.term(key), source, *one[key]) for key, source in sourced for one in columns if key in one
        ]

    yield from batch_at(0)  # which solves the rulebook, before there are several processes to do so
    for batch in forked_map(batch_at, range(_BATCH, len(rows), _BATCH), workers):
        yield from batch


def _subjects(inquiry: Inquiry, kinds: set[str]) -> set[str]:
    theory, goal = inquiry.setting.theory, inquiry.question.goal
    pending, seen = [(goal, goal.args.index(ANY))], set()
    while pending and len(kinds) > 1:
        literal, place = pending.pop()
        seen.add((literal.predicate, place))
        for rule in (rule for rule in theory.concluding(literal.at((ANY,) * len(literal.args))) if rule.body):
            # "Does not need approval" is about whatever "needs approval" is about.
            parts = [*rule.needs, *(rule.bars if literal.predicate in inquiry.vocabulary.definitions else ())]
            subject = rule.head.args[place]
            shared = [(part, part.args.index(subject)) for part in parts if subject in part.args]
            pending += [(need, at) for need, at in shared if (need.predicate, at) not in seen]
    return {kind for kind in kinds if (kind, 0) in seen} or kinds


def _decided(inquiry: Inquiry, keys: list[str]) -> Iterator[tuple[str, Answer | None, str]]:
    pattern, setting, writer = inquiry.question.goal, inquiry.setting, inquiry.writer
    goals = [pattern.at(tuple(key if term == ANY else term for term in pattern.args)) for key in keys]
    proof = setting.prover.prove_each(goals, thorough=True)
    answers = judge_each(setting.theory, list(map(Question, goals)), proof)
    about: dict[Literal, list[int]] = {}
    for index in proof.conclusions:
        about.setdefault(proof.steps[index].literal, []).append(index)
    reasons, question = Reasons(inquiry, proof), writer.wording(pattern)
    for goal, answer in zip(goals, answers, strict=True):
        if (trouble := setting.doubt_about(goal, writer)) is not None:
            yield question, None, f"{trouble.reason}. {trouble.rewrite}"
        else:
            roots = deciding(proof, [*about.get(goal, ()), *about.get(goal.complement(), ())], goal)
            yield question, answer, ". ".join(map(reasons.summary, roots))
