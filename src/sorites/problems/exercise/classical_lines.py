"""Picks the steps, suppositions and cases of a classical proof out of a reply. Every pattern takes linear time."""

import re
from typing import NamedTuple

from sorites.errors import ProofError
from sorites.logic import Literal
from sorites.problems.exercise.lines import (
    MAX_STEPS,
    Inference,
    LineReader,
    labelled_lines,
    not_a_claim,
    without_asides,
)

CONTRADICTION = Literal("contradiction", ())

_CONTRADICTION = re.compile(r"(?i)\W{0,4}(?:(?:a )?contradiction\b|⊥)")
_SUPPOSE = re.compile(
    r"(?i)(?:(?:now|first|next|then),? )?(?:let(?:'s| us) |we )?(?:suppose|assume)\b"
    r"(?:,? (?:(?:for|towards?|by way of) (?:a |the sake of )?contradiction|(?:to|on) the contrary|instead))?"
    r"[,:]?(?: that\b)?"
)
_SO = re.compile(r"(?i)(?:(?:a )?contradiction\W{1,4})?(?:so|therefore|thus|hence)\b[,:]?|contradiction ?->")
_THEN_SO = re.compile(r"(?i)(?<=contradiction)[.,;!] (?=(?:so|therefore|thus|hence)\b)")
_CASE = re.compile(r"(?i)(?:case|model)\b[^:]{0,80}:")
_JOINT = re.compile(r"[;,&.]|\b(?:and|but)\b")
_LONGEST_CASE = 20_000  # characters, so that joining its lines takes linear time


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
            for place, part in enumerate(_THEN_SO.split(body, maxsplit=1)):
                if line := self._line(part, label if label and not place else str(len(lines) + 1)):
                    lines.append(line)
            if len(lines) > MAX_STEPS:
                raise ProofError(f"the proof has more than {MAX_STEPS:,} steps")
        return lines

    def _line(self, body: str, label: str) -> ClassicalLine | None:
        supposing = _SUPPOSE.match(body)
        opening = supposing or _SO.match(body)
        if "->" in body[opening.end() if opening else 0 :]:
            return self.inference(body, label)
        said = body[opening.end() :] if opening else ""
        claim = super().claim(said.replace(" must be ", " is ").replace(" cannot be ", " is not ")) if said else None
        if claim is None:
            return None
        self._labelled[label] = claim
        return Supposition(body, claim) if supposing else Discharge(body, claim)

    def cases(self, text: str, subject: str) -> list[CaseLine]:
        listed: list[tuple[str, str]] = []
        is_listing = False  # A case's claims may stand on the lines below its heading.
        for _, body in labelled_lines(text):
            if opening := _CASE.match(body):
                listed.append((body, body[opening.end() :]))
                is_listing = not listed[-1][1].strip()
            elif is_listing := is_listing and self._case(body, body, subject).claims != []:
                listed[-1] = (listed[-1][0], f"{listed[-1][1]}; {body}")
                is_listing = len(listed[-1][1]) < _LONGEST_CASE
            if len(listed) > MAX_STEPS:
                raise ProofError(f"the proof has more than {MAX_STEPS:,} steps")
        cases = (self._case(body, claims, subject) for body, claims in listed)
        # A line such as "Case 1 makes the question true: fine" is only a remark.
        return [case for case in cases if case.claims or not case.fault]

    def _case(self, body: str, listed: str, subject: str) -> CaseLine:
        claims, fault = [], ""
        for piece in dict.fromkeys(map(str.strip, _JOINT.split(without_asides(listed)))):
            if piece.lower() in ("", "nothing"):
                continue
            claim = self._phrasebook.find(piece) or self._phrasebook.find(f"{subject} is {piece.removeprefix('is ')}")
            if claim is None:
                fault = fault or not_a_claim(piece)
            else:
                claims.append(claim)
        return CaseLine(body, claims, fault)
