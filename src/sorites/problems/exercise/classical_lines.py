"""Picks the steps, suppositions and cases of a classical proof out of a reply. Every pattern takes linear time."""

import re
from typing import NamedTuple

from sorites.errors import ProofError
from sorites.logic import Literal
from sorites.problems.exercise.lines import MAX_STEPS, Inference, LineReader, labelled_lines, not_a_claim

CONTRADICTION = Literal("contradiction", ())

_CONTRADICTION = re.compile(r"(?i)\W{0,4}(?:(?:a )?contradiction\b|⊥)")
_SUPPOSE = re.compile(
    r"(?i)(?:now,? )?(?:suppose|assume)\b(?:,? for (?:a |the sake of )?contradiction)?[,:]?(?: that\b)?"
)
_SO = re.compile(r"(?i)(?:(?:a )?contradiction\W{1,4})?(?:so|therefore|thus|hence)\b[,:]?")
_CASE = re.compile(r"(?i)(?:case|model)\b[^:]{0,80}:")
_JOINT = re.compile(r"[;,&.]|\band\b")


class Supposition(NamedTuple):
    text: str
    claim: Literal


class Discharge(NamedTuple):
    """Holds a line such as `So Bob is not red`, which ends a supposition or restates what is known."""

    text: str
    claim: Literal


class CaseLine(NamedTuple):
    text: str
    claims: list[Literal]
    fault: str


ClassicalLine = Inference | Supposition | Discharge


class ClassicalLineReader(LineReader):
    def claim(self, text: str) -> Literal | None:
        return CONTRADICTION if _CONTRADICTION.match(text) else super().claim(text)

    def steps(self, text: str) -> list[ClassicalLine]:
        lines: list[ClassicalLine] = []
        for label, body in labelled_lines(text):
            if line := self._line(body, label or str(len(lines) + 1)):
                lines.append(line)
            if len(lines) > MAX_STEPS:
                raise ProofError(f"the proof has more than {MAX_STEPS:,} steps")
        return lines

    def _line(self, body: str, label: str) -> ClassicalLine | None:
        if "->" in body:
            return self.inference(body, label)
        supposing = _SUPPOSE.match(body)
        opening = supposing or _SO.match(body)
        claim = super().claim(body[opening.end() :]) if opening else None
        if claim is None:
            return None
        self._labelled[label] = claim
        return Supposition(body, claim) if supposing else Discharge(body, claim)

    def cases(self, text: str, subject: str) -> list[CaseLine]:
        openings = ((body, _CASE.match(body)) for _, body in labelled_lines(text))
        listed = [(body, opening.end()) for body, opening in openings if opening]
        if len(listed) > MAX_STEPS:
            raise ProofError(f"the proof has more than {MAX_STEPS:,} steps")
        return [self._case(body, start, subject) for body, start in listed]

    def _case(self, body: str, start: int, subject: str) -> CaseLine:
        claims = []
        for piece in dict.fromkeys(map(str.strip, _JOINT.split(body[start:]))):
            if piece.lower() in ("", "nothing"):
                continue
            claim = self._phrasebook.find(piece) or self._phrasebook.find(f"{subject} is {piece.removeprefix('is ')}")
            if claim is None:
                return CaseLine(body, [], not_a_claim(piece))
            claims.append(claim)
        return CaseLine(body, claims, "")
