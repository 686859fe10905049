"""Picks the steps of a proof out of a reply, and leaves its chatter. Every pattern here takes linear time."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sorites.errors import ProofError
from sorites.logic import Literal
from sorites.problems.phrasebook import Phrasebook

MAX_STEPS = 2000
MAX_TREE_NODES = 20_000

_HEADING = re.compile(
    r"(?im)^[^\w\n]{0,20}(?:here(?:'s| is) (?:the|my|a) )?(?:(?:final|formal|corrected|revised) )?"
    r"(proof|refutation)(?: steps)? {0,3}(?::|$)"
)
_MID_LINE_HEADING = re.compile(r"(?i)(?<=[^\W\d]|[.,!?)]) (?=proof:)")
_SUMMING_UP = re.compile(r"(?i)(?:so|therefore|thus|hence|finally|conclusion|in (?:summary|conclusion|short))\b")
_TREE = re.compile(r"(?i)\(\s{0,80}hypothesis\s{0,80}\(")
_CASE = re.compile(r"(?i)\bcase ?\d?:")
_BRACKET = re.compile(r"[()]")
_MARKER = re.compile(r"(?i)[^\w(]{0,20}(?:\(?(?:step ?)?(\d{1,4}) ?[.):|] {0,4})?")
_SENTENCE = re.compile(r"(?i)\bsent(?:ence)? ?(\d{1,9})\b")
_QUOTING = re.compile(r"(?i)(\bsent ?\d{1,9}) ?:[^&]*")  # sent3: Bob is big
_ASIDE = re.compile(r"(?i)\((?! ?(?:sent|int|step)? ?\d{1,9} ?\))[^()]{0,300}\)|\[(?!sent)[^][]{0,300}\]")
_REFERENCE = re.compile(r"(?i)\( ?(?:sent|int|step)? ?\d{1,9} ?\)$")  # Bob is red (step 1)
_WHOLE_PREMISE = re.compile(r"(?<=& )\(([^()&]{1,300})\)(?= ?(?:&|->))")
_LABEL = re.compile(r"(?i)\W{0,3}(int|step|lemma)? ?(\d{1,4})\W{0,3}")
_LABELLED = re.compile(r"(?i) {0,3}((?:int|step|lemma) ?\d{1,4}) ?:")
_LOOSE_JOINT = re.compile(r"(?i)[,+:]|\band\b")
_REMARK = re.compile(r"(?i)[,.;:!(\[|–—#]|//| -+ | (?:because|since|so|which|by|as|but|from)\b")
_FAILURE = re.compile(r"(?i)(fail)(?:s|ed|ure)?\b[ :-]{0,4}")
_GOAL_END = re.compile(r"(?i)[:–—]| -+ | (?:because|since)\b")
_NO_RULE = re.compile(r"(?i)\W{0,8}no rule")
_NEEDS = re.compile(r"(?i)(?:.{0,60}?\b(?:needs|requires)\b(?: that\b)?|\W{0,4}(?:lacks|fails(?: on| at)?)\b)?\W{0,4}")


class Inference(NamedTuple):
    """Holds a line of a proof such as `sent3 & sent7 & Bob is big -> Bob is red`."""

    text: str
    claim: Literal | None
    sentences: list[int]
    premises: list[Literal]
    absences: int  # times that it cites NAF
    fault: str  # what is wrong with its wording, if anything


class FailLine(NamedTuple):
    """Holds a line of a proof such as `FAIL Bob is red: sent3 needs Bob is big`."""

    text: str
    claim: Literal | None
    obstacles: list[tuple[int, Literal]]
    fault: str


Line = Inference | FailLine


def last_proof(text: str) -> str:
    """Returns what follows the last `Proof:` heading that has steps under it. Anything before that is a draft."""
    text = _MID_LINE_HEADING.sub("\n", text)
    headings = list(_HEADING.finditer(text))
    starts = [heading.start() for heading in headings if heading[1].lower() == "proof"]
    start = max((start for start, end in pairwise([*starts, len(text)]) if _has_steps(text[start:end])), default=0)
    if len(starts) == 1:  # A refutation may come before the proofs that it needs.
        start = min(start, headings[0].start())
    return _HEADING.sub("", text[start:])


def _has_steps(text: str) -> bool:
    return "->" in text or "FAIL" in text.upper() or bool(_TREE.search(text) or _CASE.search(text))


def last_tree(text: str) -> str | None:
    """Returns the text from the last `(hypothesis(` to its closing bracket, or to the end if it is not closed."""
    starts = [found.start() for found in _TREE.finditer(text)]
    if not starts:
        return None
    depth, end = 0, len(text)
    for count, bracket in enumerate(_BRACKET.finditer(text, starts[-1])):
        if count > 2 * MAX_TREE_NODES:
            raise ProofError(f"the proof has more than {MAX_TREE_NODES:,} nodes")
        depth += 1 if bracket[0] == "(" else -1
        if not depth:
            end = bracket.end()
            break
    return text[starts[-1] : end].lower().replace("naf", "NAF").replace("fail", "FAIL")


class LineReader:
    def __init__(self, phrasebook: Phrasebook, hypothesis: Literal) -> None:
        self._phrasebook, self._hypothesis = phrasebook, hypothesis
        self._labelled: dict[str, Literal] = {}  # "int1", or the number of a step

    def read(self, text: str) -> list[Line]:
        lines: list[Line] = []
        listing: FailLine | None = None  # the last FAIL line, whose reasons may go on, one a line
        for label, body in labelled_lines(text):
            line: Line | None = None
            if failure := _FAILURE.match(body):
                line = self._failure(body, failure)
            elif "->" in body:
                line = self.inference(body, label or str(len(lines) + 1))
            elif listing and (cited := _SENTENCE.match(body)) and body[cited.end() :].lstrip().startswith("needs"):
                fault = self._obstacles(body, listing.obstacles)
                lines[-1] = listing = listing._replace(fault=listing.fault or fault)
                continue
            listing = line if isinstance(line, FailLine) else None
            if line:
                lines.append(line)
            if len(lines) > MAX_STEPS:
                raise ProofError(f"the proof has more than {MAX_STEPS:,} steps")
        return lines[:-1] if lines and self._only_sums_up(lines[-1], lines[:-1]) else lines

    def _only_sums_up(self, last: Line, earlier: list[Line]) -> bool:
        """Returns whether the last line, after "so" or the like, restates a result that an earlier line has."""
        if last.claim not in (self._hypothesis, self._hypothesis.complement()) or not _SUMMING_UP.match(last.text):
            return False
        return any(type(line) is type(last) and line.claim == last.claim for line in earlier)

    def claim(self, text: str) -> Literal | None:
        """Returns the claim that `text` states, ignoring any remark after it, or None if it states none."""
        if found := self._phrasebook.find(text := text.strip()):
            return found
        remark = _REMARK.search(text, 1)
        text = text[: remark.start() if remark else None].strip(" \"'")
        return self._hypothesis if text.lower() == "hypothesis" else self._phrasebook.find(text)

    def inference(self, text: str, number: str) -> Inference | None:
        given, arrow, concluded = without_asides(text).partition("->")
        if not (arrow and (sentences := _SENTENCE.findall(given))):
            return None
        if ":" in given and (quoting := _QUOTING.search(given)):
            if len(sentences) > 1:
                given = _QUOTING.sub(r"\1", given)
            elif all(map(self._is_about_someone, [*given[quoting.end(1) :].split("&"), concluded])):
                given = given.replace(":", " & ")
            else:
                return None  # The line only restates a rule.
        label = _LABELLED.match(concluded)
        concluded = concluded[label.end() if label else 0 :].strip()
        claim = self.claim(concluded)
        step = Inference(text, claim, [], [], 0, "" if claim else not_a_claim(concluded))
        chatter = False
        for piece in self._pieces(given):
            if isinstance(piece, Literal):
                step.premises.append(piece)
            elif cited := _SENTENCE.findall(piece):
                step.sentences.extend(map(int, cited))
                chatter |= not _SENTENCE.fullmatch(piece)
            elif piece.upper() == "NAF":
                step = step._replace(absences=step.absences + 1)
            elif step.sentences or step.premises:
                step = step._replace(fault=not_a_claim(piece))
            else:
                chatter = True  # The piece is an opener, such as "First,".
        if claim is None:
            return None if chatter else step
        self._labelled[number] = claim
        if label:
            self._labelled[label[1].lower().replace(" ", "")] = claim
        return step

    def _is_about_someone(self, text: str) -> bool:
        claim = self.claim(text.strip(" :"))
        return claim is not None and all(str(name).casefold() in text.casefold() for name in claim.args[:1])

    def _pieces(self, given: str) -> Iterator[Literal | str]:
        for whole in map(str.strip, given.split("&")):
            if _SENTENCE.fullmatch(whole):
                yield whole
            elif found := self._phrasebook.find(whole) or self._referring(whole):
                yield found
            else:
                pieces = filter(None, map(str.strip, _LOOSE_JOINT.split(whole)))
                yield from (self._phrasebook.find(piece) or self._by_label(piece) or piece for piece in pieces)

    def _referring(self, text: str) -> Literal | None:
        return self._phrasebook.find(_REFERENCE.sub("", text)) if text.endswith(")") else None

    def _by_label(self, text: str) -> Literal | None:
        if not (label := _LABEL.fullmatch(text)):
            return None
        return self._labelled.get(f"{(label[1] or '').lower()}{label[2]}") or self._labelled.get(label[2])

    def _failure(self, text: str, keyword: re.Match[str]) -> FailLine | None:
        rest = text[keyword.end() :]
        if "->" in rest and not _SENTENCE.search(rest) and "no rule" not in rest.lower():
            return None  # The line only draws the conclusion from a failure.
        end = _GOAL_END.search(rest) or _SENTENCE.search(rest)
        goal, reasons = (rest[: end.start()], rest[end.start() :]) if end else (rest, "")
        claim = self.claim(goal)
        obstacles: list[tuple[int, Literal]] = []
        if claim is None:
            fault = not_a_claim(goal) if goal.strip(" .") else "it does not say which claim fails"
            return FailLine(text, None, [], fault) if keyword[1] == "FAIL" else None
        unexplained = _NO_RULE.match(reasons) and "needs" not in reasons
        return FailLine(text, claim, obstacles, "" if unexplained else self._obstacles(reasons, obstacles))

    def _obstacles(self, text: str, found: list[tuple[int, Literal]]) -> str:
        """Adds the failing conditions in `text` to `found`, and returns any fault in their wording."""
        parts = _SENTENCE.split(text)
        for sentence, reason in zip(parts[1::2], parts[2::2], strict=True):
            verb = _NEEDS.match(reason)
            assert verb is not None
            reason = reason[verb.end() :].rstrip(" ;,.").replace(" to be ", " is ")
            if whole := self._phrasebook.find(reason):
                found.append((int(sentence), whole))
                continue
            pieces = re.split(r"[,;&]|\b(?:and|or)\b", reason)
            claims = [claim for claim in map(self.claim, pieces) if claim]
            if not claims:
                return not_a_claim(reason) if reason else f"it names no failing condition of sent{sentence}"
            found += [(int(sentence), claim) for claim in claims]
        return ""


def labelled_lines(text: str) -> Iterator[tuple[str | None, str]]:
    """Yields each line's own number, if it has one, and the line without that or any bullet."""
    for part in _parts(text):
        marker = _MARKER.match(part)
        assert marker is not None
        yield marker[1], part[marker.end() :].rstrip(" |")


def _parts(text: str) -> Iterator[str]:
    """Yields the lines of `text`, joining a step that is wrapped and splitting a line that has several steps."""
    lines = text.split("\n")
    for place, line in enumerate(lines):
        if line.lstrip().startswith("->") and place and "->" not in (before := lines[place - 1]):
            yield "" if _FAILURE.search(before) else f"{before} {line}"
        elif line.count("->") > 1:
            yield from re.split(r";|\. (?=sent)", line)
        elif line:
            yield line


def without_asides(step: str) -> str:
    return _ASIDE.sub(" ", _WHOLE_PREMISE.sub(r"\1", step)) if "(" in step or "[" in step else step


def not_a_claim(text: str) -> str:
    return f"'{text.strip()[:80]}' is not a claim in the problem's words"
