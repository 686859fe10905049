"""What a condition expects of the rest of the rulebook, if it is to be read as it has been."""

from sorites.english.parse.statement import DESCRIPTIONS, Form, Mention, Predication, leaves
from sorites.english.phrases import Bound, Kind, Phrase, Verb, being, kind_phrases
from sorites.english.resolve.evidence import Seen
from sorites.english.resolve.literals import Literals
from sorites.english.trouble import TroubleError

_HAVE = Verb("have", "have")


def check_attachment(said: Literals, owned: Mention) -> None:
    """In "the assistant of a manager who is abroad", it matters if the rulebook says that assistants can be."""
    assert owned.owner is not None and owned.nominal is not None
    if not owned.definite or not owned.owner.restricted or said.references.use(owned).subject is not None:
        return
    claim = list(leaves(owned.owner.restriction))[-1]
    if claim.pieces and claim.part is None and not any(isinstance(one, Bound) for one in claim.pieces):
        role = said.phrase(claim, owned.owner, [])[0].role(0)
        reason = f"the clause may describe '{owned.nominal.head.text}' as well as the noun before it"
        rewrite = "Use 'if', and repeat the noun: '... if the manager is abroad.'"
        said.provided([(Seen.TRAIT, owned.nominal.head.key, role)], False, claim.offset, reason, rewrite)


def require_instances(said: Literals, mention: Mention) -> None:
    """A rule that follows a described object as a particular thing needs the rulebook to name some such thing."""
    assert mention.nominal is not None
    noun, kinds = mention.nominal, kind_phrases(mention.nominal)
    if not kinds or len(next(leaves(mention.restriction)).pieces) != 1 or is_had(said, mention):
        return
    wanted = kinds[-1]
    is_described = all(word.adjective for word in noun.modifiers) and not noun.is_anything
    if is_described and len(kinds) == 1 and not said.has_instances(noun):
        wanted = being(Kind(noun._replace(modifiers=(), determiner="")))
    said.provided(
        [(Seen.STATED, wanted.key)],
        True,
        mention.offset,
        f"the rule follows '{mention.text}' as a particular thing, and nothing is said to be one",
        "Name each one ('T1 is a ticket. Ann has T1.'), or say it in one phrase ('has a valid ticket').",
    )


def require_wording(said: Literals, claim: Predication, subject: Mention, phrase: Phrase) -> None:
    """Where the parser supplied the verb, as in "anyone with a badge", a fact or a conclusion has to bear it out."""
    if _is_by_relation(said, claim, subject):
        return
    if len(phrase.pieces) > 1 or phrase.part:
        wanted = phrase.shape
    else:
        kinds = kind_phrases(phrase.kind) if phrase.kind else []
        wanted = kinds[-1].key if kinds else phrase.key
    said.provided(
        [(Seen.STATED, wanted)],
        True,
        claim.offset,
        "it is not clear what is meant here, as no fact or conclusion uses the same words",
        "Spell it out with 'who' or 'that', in the words of the facts: 'Every visitor who has a badge ...'",
    )


def is_had(said: Literals, mention: Mention) -> bool:
    """Whether it is the child of "has a child who ...", where facts say whose child each is."""
    claim = said.references.use(mention).claim
    having = claim.operator == "do" and claim.pieces == (_HAVE, mention)
    return having and mention.nominal is not None and said.is_related(mention.nominal)


def _is_by_relation(said: Literals, claim: Predication, subject: Mention) -> bool:
    """Whether facts about whose each thing is bear out "with a dependant", or the noun of "has the same mother"."""
    if claim.pieces[0] == _HAVE:
        return any(said.is_related(one.nominal) for one in claim.objects[:1] if one.nominal)
    return isinstance(claim.pieces[0], Kind) and len(claim.pieces) == 1 and is_had(said, subject)


def check_number(said: Literals, subject: Mention) -> None:
    """Raises TroubleError for the subject of "if doors are open", which may be all of them or any one."""
    if subject.nominal is None:
        return
    several = subject.form is Form.POSSESSED and subject.nominal.plural and said.introduces(subject)
    if several or (subject.form is Form.BARE and not _is_concluded_of(said, subject)):
        raise TroubleError(
            subject.offset,
            f"'{subject.text}' may mean all of them, or any one",
            "Say which: 'If any door is open', 'if all of its doors are open'.",
        )


def is_any_one(said: Literals, subject: Mention) -> bool:
    """Whether any one thing of the subject's kind meets the condition, as in "if a dog is barking"."""
    if subject.nominal is None or subject.form not in DESCRIPTIONS or subject.nominal.is_anything:
        return False
    return not _is_concluded_of(said, subject)


def _is_concluded_of(said: Literals, subject: Mention) -> bool:
    return any(not use.conditional for use in said.references.anaphors(subject))
