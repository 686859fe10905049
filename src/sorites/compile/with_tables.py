"""Joins a rulebook to its tables. Each shows how the other is meant."""

from collections.abc import Mapping, Sequence

from sorites.compile.assumptions import with_assumptions
from sorites.compile.compiled import check_units, linked
from sorites.compile.results import ConflictError
from sorites.compile.stated import Stated
from sorites.document.sentences import Sentence
from sorites.english.phrases import Vocabulary
from sorites.english.resolve.evidence import Sign
from sorites.english.resolve.translation import Meaning
from sorites.english.trouble import TroubleError
from sorites.errors import FileError
from sorites.logic import FromAssumption, Rule, Term, World, renamed_rule
from sorites.tables.binding import Binder
from sorites.tables.facts import Loader, signs
from sorites.tables.layout import Table
from sorites.tables.records import Records
from sorites.tables.sheets import Sheet


def tentative_tables(
    meanings: Sequence[Meaning], sheets: Sequence[Sheet], columns: Mapping[str, str]
) -> tuple[list[Table], Vocabulary]:
    """Matches the columns to every meaning that the sentences may have."""
    vocabulary = Vocabulary()
    for meaning in meanings:
        for entry in meaning.entries:
            vocabulary.add(entry)
    rules = [rule for meaning in meanings for rule in meaning.rules]
    return Binder(rules, vocabulary, columns).tables(sheets, strict=False), vocabulary


def column_evidence(
    meanings: Sequence[Meaning], sheets: Sequence[Sheet], columns: Mapping[str, str]
) -> frozenset[Sign]:
    """Returns the wordings that the columns may give."""
    return signs(*tentative_tables(meanings, sheets, columns))


def load_tables(
    stated: Stated, sentences: Sequence[Sentence], world: World, sheets: Sequence[Sheet], columns: Mapping[str, str]
) -> tuple[list[Table], Records]:
    """Matches the columns to the rules as they were read, and turns the rows into facts."""
    # A column may meet a condition by way of a link, and its figures are read in the units that the rules compare.
    stated = with_assumptions(stated)
    compiled = linked(stated, world)
    check_units(compiled, sentences)
    tables = Binder(stated.rules, compiled.vocabulary, columns).tables(sheets, strict=True)
    _check_each_file_is_used(tables)
    loader = Loader(list(filter(_is_used, tables)), stated.rules, compiled.vocabulary, compiled.units.limits())
    return tables, loader.records(len(sentences) + 1)


def _is_used(table: Table) -> bool:
    return bool(table.columns or (table.kind and table.naming))


def _check_each_file_is_used(tables: Sequence[Table]) -> None:
    by_file: dict[str, list[Table]] = {}
    for table in tables:
        by_file.setdefault(table.sheet.file, []).append(table)
    for label, own in by_file.items():
        if not any(map(_is_used, own)):
            headers = ", ".join(map(repr, own[0].header[:8]))
            raise FileError(f"{label}: none of its columns ({headers}) has the words of a condition in the rulebook")


def with_records(stated: Stated, records: Records) -> Stated:
    """Adds the facts of the tables. Raises ConflictError if it is not clear which row a sentence names."""
    vocabulary = stated.vocabulary.copy()
    for entry in records.entries:
        vocabulary.add(entry)
    rules = [_about_named_rows(rule, records) for rule in stated.rules] if records.aliases else stated.rules
    return stated._replace(rules=rules, vocabulary=vocabulary, records=records)


def _about_named_rows(rule: Rule, records: Records) -> Rule:
    """A sentence may call a row by its id or by its name."""
    names = {term for literal in rule.literals for term in literal.args if isinstance(term, str)}
    for name in sorted(names):
        if name not in records.names and _is_unclear(name, rule, records):
            trouble = TroubleError(0, f"it is not clear which row '{name}' is", "Use the row's id, or its whole name.")
            raise ConflictError(rule.sentence, trouble)
    keys: dict[Term, Term] = {name: records.aliases[name] for name in names if records.aliases.get(name)}
    return renamed_rule(rule, keys)


def _is_unclear(name: str, rule: Rule, records: Records) -> bool:
    """Whether two rows have this name, or an assumption is about what is only part of a row's name."""
    if name in records.aliases:
        return not records.aliases[name]
    is_assumed_of = isinstance(rule.origin, FromAssumption) and rule.head.args[:1] == (name,)
    return is_assumed_of and any(name in key.split() for key in records.names)
