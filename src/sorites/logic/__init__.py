"""Immutable terms, rules and theories. No English and no input or output."""

from sorites.logic.question import Answer, Question
from sorites.logic.terms import ANY, WORDING, Binding, Condition, Literal, Row, Rule, Signature, Term, Variable
from sorites.logic.theory import Theory, World

__all__ = [
    "ANY",
    "WORDING",
    "Answer",
    "Binding",
    "Condition",
    "Literal",
    "Question",
    "Row",
    "Rule",
    "Signature",
    "Term",
    "Theory",
    "Variable",
    "World",
]
