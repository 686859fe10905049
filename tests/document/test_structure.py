"""A Document's sections, labels, lists and tables, and where each of them stands."""

import pytest

from sorites.compile.inputs import Inputs
from sorites.document.headings import HeadingKind
from sorites.document.spans import Span
from sorites.english.splitting import read_document

POLICY = """\
Ann is a member.

# Club
## Rule 1: Voting
Rule 1a: Ben is tall. A member can vote if all of the following apply:
  (a) the member is
      a resident;
  (b) either:
    (i) the member is tall; or
    (ii) the member is rich.

**Guests**
- Cy is a guest.
  1. Di is a guest.
  2. Merit: Ed is a guest.
- Flo is a guest.

Fees
----
| Kind  | Fee   |
|-------|-------|
| Adult | *$40* |
| a\\|b  |

# Staff
Gus is a coach."""


@pytest.fixture(scope="module")
def policy():
    return read_document(POLICY)


def written(span, text=POLICY):
    """Returns the characters of `text` that `span` covers."""
    lines = text.split("\n")[span.line - 1 : span.end_line]
    lines[-1] = lines[-1][: span.end_column - 1]
    lines[0] = lines[0][span.column - 1 :]
    return "\n".join(lines)


def outline(section):
    return {inner.heading.text: outline(inner) for inner in section.sections}


def shape(found):
    return [(item.marker.text, item.text, *map(shape, item.lists)) for item in found.items]


def test_sections_nest_by_the_levels_of_their_headings(policy):
    assert outline(policy.root) == {"Club": {"Rule 1: Voting": {"Guests": {}}, "Fees": {}}, "Staff": {}}


def test_a_section_reaches_from_its_heading_to_the_last_thing_in_it(policy):
    club, staff = policy.root.sections
    assert [one.span for one in (club, *club.sections)] == [(3, 3, 23, 10), (4, 4, 16, 18), (18, 1, 23, 10)]
    assert written(staff.span) == "Staff\nGus is a coach."


def test_a_sentence_knows_its_headings_and_label(policy):
    found = {one.text[:3].strip(): ([heading.text for heading in one.headings], one.label) for one in policy.sentences}
    assert found["Ann"] == ([], "")
    assert found["Ben"] == found["A m"] == (["Club", "Rule 1: Voting"], "rule 1a")
    assert found["Ed"] == (["Club", "Rule 1: Voting", "Guests", "Merit"], "")
    assert found["Flo"] == (["Club", "Rule 1: Voting", "Guests"], "")
    assert found["Gus"] == (["Staff"], "")


def test_labels_are_found_in_headings_and_before_paragraphs(policy):
    assert [(one.name, written(one.span)) for one in policy.labels] == [("rule 1", "Rule 1:"), ("rule 1a", "Rule 1a:")]


@pytest.mark.parametrize("heading", ["## Section 3", "Section 3:", "**Section 3.** \n", "Section 3: Fees\n"])
def test_a_label_on_a_line_of_its_own_belongs_to_a_heading(heading):
    (sentence,) = read_document(f"{heading}\nAnn is tall.").sentences
    assert [one.label.name for one in sentence.headings] == ["section 3"]


def test_a_list_that_finishes_a_sentence_has_a_lead_in(policy):
    sentence = policy.sentences[2]
    (found,) = sentence.lists
    assert found == policy.lists[0]
    assert shape(found) == [
        ("(a)", "the member is a resident;"),
        ("(b)", "either:", [("(i)", "the member is tall; or"), ("(ii)", "the member is rich.")]),
    ]
    assert found.lead_in.text == written(found.lead_in.span) == "A member can vote if all of the following apply:"
    assert written(found.items[0].span) == "(a) the member is\n      a resident;"
    (inner,) = found.items[1].lists
    assert inner.lead_in.text == written(inner.lead_in.span) == "either:"
    assert [(item.marker.style, item.marker.ordinal) for item in inner.items] == [("(i)", "i"), ("(i)", "ii")]
    assert sentence.span == Span(5, 23, 10, 29)


def test_a_list_of_whole_sentences_has_no_lead_in(policy):
    _, found = policy.lists
    assert found.lead_in is None
    assert shape(found) == [
        ("-", "Cy is a guest.", [("1.", "Di is a guest."), ("2.", "Ed is a guest.")]),
        ("-", "Flo is a guest."),
    ]
    assert [item.span for item in found.items] == [(13, 1, 15, 27), (16, 1, 16, 18)]
    assert found.items[0].lists[0].items[1].heading.text == "Merit"


@pytest.mark.parametrize(
    ("markers", "expected"),
    [
        (["1.", "(a)", "(b)", "2."], [[("1.", [("(a)",), ("(b)",)]), ("2.",)]]),
        (["-", "1.", "2."], [[("-",)], [("1.",), ("2.",)]]),
        (["(h)", "(i)", "(j)"], [[("(h)",), ("(i)",), ("(j)",)]]),
        (["(a)", "(i)", "(ii)"], [[("(a)", [("(i)",), ("(ii)",)])]]),
        (["-", "\n", "-"], [[("-",)], [("-",)]]),
    ],
)
def test_markers_nest_without_indents(markers, expected):
    def nesting(found):
        return [(item.marker.text, *map(nesting, item.lists)) for item in found.items]

    document = read_document("\n".join(f"{marker} Ann is tall." for marker in markers))
    assert list(map(nesting, document.lists)) == expected


def test_a_table_has_its_cells(policy):
    (table,) = policy.root.sections[0].sections[1].tables
    assert [[cell.text for cell in row] for row in (table.header, *table.rows)] == [
        ["Kind", "Fee"],
        ["Adult", "$40"],
        ["a|b", ""],
    ]
    assert [written(cell.span) for row in table.rows for cell in row] == ["Adult", "*$40*", "a\\|b", ""]
    assert table.span == Span(20, 1, 23, 10)


def test_a_line_with_no_bar_ends_a_table():
    (table,) = read_document("a | a\n--|--\n1 | 1\nAnn is tall.\n# People").tables
    assert [[cell.span.column for cell in row] for row in table.rows] == [[1, 5]]
    assert table.span == Span(1, 1, 3, 6)


@pytest.mark.parametrize(
    ("line", "text", "kind", "is_doubtful"),
    [
        ("## Fees ##", "Fees", HeadingKind.HASHED, False),
        ("## For managers only", "For managers only", HeadingKind.HASHED, True),
        ("######## Repealed ########", "Repealed", HeadingKind.HASHED, True),
        ("    Who can vote\n    ====", "Who can vote", HeadingKind.UNDERLINED, False),
        ("Who can vote\n=-=-=-", "Who can vote", HeadingKind.UNDERLINED, False),
        ("Facts:", "Facts", HeadingKind.CAPTION, False),
        ("The following rules apply:", "The following rules apply", HeadingKind.CAPTION, False),
        ("Night shift\n", "Night shift", HeadingKind.TITLE, True),
        ("Weekends: Ben is rich.", "Weekends", HeadingKind.RUN_IN, True),
        ("Weekends. Ben is rich.", "Weekends.", HeadingKind.RUN_IN, True),
    ],
)
def test_each_kind_of_heading(line, text, kind, is_doubtful):
    source = f"{line}\nAnn is tall."
    document = read_document(source)
    (heading,) = document.headings
    assert (heading.text, heading.kind, heading.is_doubtful) == (text, kind, is_doubtful)
    assert written(heading.span, source).removesuffix(":") == text
    assert document.sentences[-1].headings == (heading,)


def test_inputs_derive_their_sentences_and_notes(tmp_path):
    (facts := tmp_path / "facts.txt").write_text("# People\nBen is tall.", encoding="utf-8")
    inputs = Inputs.gather("## Over 65\nAnn is tall.", [facts]).assuming(["Cy is tall."]).assuming(["Di is tall."])
    assert [(one.source, one.is_assumed) for one in inputs.sentences] == [
        ("line 2", False),
        ("facts.txt, line 2", False),
        ("assumption 1", True),
        ("assumption 2", True),
    ]
    assert inputs.notes() == ["line 1: 'Over 65' is taken as a heading, and limits no rule"]
