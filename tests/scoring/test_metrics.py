from dataclasses import replace

from sorites.logic import Answer, World
from sorites.problems.problem import Problem
from sorites.prooftree.codec import decode
from sorites.scoring.derived_gold import with_derived_gold
from sorites.scoring.exact import ExactReasoner
from sorites.scoring.metrics import score
from sorites.scoring.reasoner import Attempt

SENTENCES = ("Zed is calm.", "Calm people are wise.", "Tall people are rich.", "Old people are rich.")


def problem(question, answer, gold, depth=1, sentences=SENTENCES):
    return Problem("p", sentences, question, World.CLOSED, answer, depth, (decode(gold),), depth_is_of_proof=True)


WISE = problem("Zed is wise.", Answer.TRUE, "(hypothesis(sent2(sent1)))")
RICH = problem("Zed is rich.", Answer.FALSE, "(hypothesis(sent3(FAIL)))")


def accuracies(asked, text):
    figures = score([(asked, Attempt(asked.answer, decode(text)))]).total.figures()
    return figures["proof_accuracy"], figures["proof_accuracy_any_tie"]


def test_a_proof_needs_the_gold_nodes_and_edges():
    assert accuracies(WISE, "(hypothesis(sent2(sent1)))") == (1, 1)
    assert accuracies(WISE, "(hypothesis(sent1(sent2)))") == (0, 0)


def test_only_a_valid_chain_as_deep_counts_as_a_tie():
    assert accuracies(RICH, "(hypothesis(sent4(FAIL)))") == (0, 1)
    assert accuracies(RICH, "(hypothesis(sent2(FAIL)))") == (0, 0)
    assert accuracies(RICH, "(hypothesis(FAIL))") == (0, 0)


def test_unread_and_undefined_questions_count_as_wrong():
    unread = problem("Zed is wise.", Answer.FALSE, "(hypothesis(FAIL))", 0, ("Most people are wise.",))
    undefined = problem("Zed is odd.", Answer.FALSE, "(hypothesis(FAIL))", 0, ("If Zed is not odd then Zed is odd.",))
    problems = [WISE, RICH, unread, undefined]
    report = score(zip(problems, ExactReasoner().attempt(problems), strict=True))
    assert (report.total.unread, report.total.undefined, report.total.right_proofs) == (1, 1, 2)
    assert {depth: tally.figures()["answer_accuracy"] for depth, tally in report.by_depth.items()} == {0: 0, 1: 1}
    assert "'Most' is not read" in report.first_refusal


def test_an_undefined_question_is_right_if_its_label_is_unknown():
    asked = Problem("p", ("If Zed is not odd then Zed is odd.",), "Zed is odd.", World.CLOSED, Answer.UNKNOWN)
    total = score(zip([asked], ExactReasoner().attempt([asked]), strict=True)).total
    assert (total.undefined, total.right_answers) == (1, 1)


def test_derived_gold_takes_any_proof_in_which_no_goal_repeats():
    sentences = (*SENTENCES, "Wise people are calm.", "Calm people are kind.", "Kind people are wise.")
    asked = Problem("p", sentences, "Zed is wise.", World.CLOSED, Answer.TRUE, 1, depth_is_of_proof=True)
    wise, rich = with_derived_gold([asked, replace(asked, question="Zed is rich.", answer=Answer.FALSE)])
    assert accuracies(wise, "(hypothesis(sent7(sent6(sent1))))") == (1, 1)
    assert accuracies(wise, "(hypothesis(sent2(sent5(sent2(sent1)))))") == (0, 0)
    assert accuracies(wise, "(hypothesis(sent7(sent1)))") == (0, 0)
    assert [accuracies(rich, f"(hypothesis(sent{number}(FAIL)))") for number in (3, 4)] == [(1, 1), (0, 1)]
