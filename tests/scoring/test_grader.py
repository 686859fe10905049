"""The grader, on replies written for two small problems."""

import pytest

import sorites

SENTENCES = [
    "Bob is big.",
    "Bob is cold.",
    "If someone is big and cold then they are red.",
    "Red people are nice.",
    "Cold people are nice.",
    "If someone is round and big then they are young.",
    "Quiet people are young.",
    "Young people are quiet.",
    "If someone is red and not young then they are wise.",
    "If someone is big and not nice then they are sad.",
]
NICE = "Proof:\nsent3 & sent1 & sent2 -> Bob is red\nsent4 & Bob is red -> Bob is nice\nAnswer: true"
NOT_YOUNG = [
    "FAIL Bob is young: sent6 needs Bob is round; sent7 needs Bob is quiet",
    "FAIL Bob is round: no rule",
    "FAIL Bob is quiet: sent8 needs Bob is young",
]


def problem(question, answer, world="closed", sentences=SENTENCES):
    return {"version": 1, "id": "p", "sentences": sentences, "question": question, "world": world, "answer": answer}


def grade(completion, question="Bob is nice.", answer="true", world="closed", **options):
    return sorites.grade(problem(question, answer, world), completion, **options)


def reply(*lines, answer="false"):
    return "\n".join(["Proof:", *lines, f"Answer: {answer}"])


@pytest.mark.parametrize(
    "completion",
    [
        NICE,
        "sent5 & sent2 -> Bob is nice\nAnswer: true",
        "sent4 & Bob is red -> Bob is nice\nsent3 & sent1 & sent2 -> Bob is red\nAnswer: true",
        "sent2 & sent5 -> hypothesis\nAnswer: true",
        "sent3 & sent1 & sent2 -> int1: Bob is red; sent4 & int1 -> hypothesis\nAnswer: true",
        "Proof: (hypothesis(sent5(sent2)))\nAnswer: true",
        "Proof: `(hypothesis(sent4(sent3(sent1)(sent2))))`\n\n**Answer:** True.",
        "Sure!\n\n### Proof\n1. **sent5** & **sent2** → *Bob is nice*.\n\nHope this helps.\n**Answer: true**",
        "```\nProof:\n- sent5 & Bob is cold => Bob is nice\n```\nFinal Answer: \\boxed{true}",
        "Proof:\nsent4 & sent1 -> Bob is nice\nNo, that is wrong.\n" + NICE,
        "Answer: false\nOn reflection:\n" + NICE,
        "<think>sent9 -> Bob is sad\nAnswer: false</think>" + NICE,
        NICE.replace("\n", "\r\n"),
        *(
            NICE.replace("& Bob is red", f"& {one}")
            for one in ("Bob is red (step 1)", "Bob is red (sent3)", "(Bob is red)")
        ),
        *(NICE.replace("->", arrow) for arrow in ("–>", "-->", "\n  ->")),
        NICE.replace("sent4 &", "sent4 (red -> nice) &"),
        NICE.replace("sent4 &", "sent4:"),
        NICE.replace("Proof:", "Proof:\nsent3: big & cold -> red"),
        NICE.replace("nice\n", "nice  # done\n"),
        NICE.replace("Answer: true", "### Final Answer\n**True**"),
        NICE.replace("Proof:", "sent9 -> Bob is wise\nHere is the proof:"),
        [{"role": "user", "content": "Answer: false"}, {"role": "assistant", "content": NICE}],
        [{"role": "assistant", "content": [{"type": "text", "text": NICE}]}],
    ],
)
def test_any_valid_proof_earns_one(completion):
    found = grade(completion)
    assert (found.reward, found.answer_correct, found.proof_valid, found.reason) == (1, True, True, None)


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("sent4 & sent1 -> Bob is nice", "no premise meets the condition 'Bob is red' of sent4"),
        ("sent4 & Bob is red -> Bob is nice", "no step proves its premise 'Bob is red'"),
        ("sent3 & sent1 & sent2 -> Bob is nice", "no sentence that it cites concludes 'Bob is nice'"),
        ("sent5 & sent2 & sent1 -> Bob is nice", "its premise sent1 meets no condition of sent5"),
        ("sent99 -> Bob is nice", "no sentence that it cites concludes 'Bob is nice'"),
        ("sent5 & sent2 -> Bob is lovely", "'Bob is lovely' is not a claim in the problem's words"),
    ],
)
def test_the_first_bad_step_is_named(step, reason):
    found = grade(reply(step, answer="true"))
    assert (found.reward, found.proof_valid, found.bad_step, found.reason) == (0.1, False, step, reason)


def test_a_bad_step_in_a_tree_is_named():
    found = grade("Proof: (hypothesis(sent4(sent1)))\nAnswer: true")
    assert (found.reward, found.proof_valid) == (0.1, False)
    assert found.bad_step in ("sent4", "sent1") and "red" in found.reason


def test_a_proof_cannot_rest_on_itself():
    steps = "sent7 & Bob is quiet -> Bob is young", "sent8 & Bob is young -> Bob is quiet"
    found = grade(reply(*steps, answer="true"), "Bob is young.", "false")
    assert not found.proof_valid and "rests on itself" in found.reason


def test_a_right_answer_alone_earns_a_tenth_and_a_wrong_one_nothing():
    assert grade("Answer: true").reward == 0.1
    assert grade(NICE.replace("true", "false")).reward == 0
    assert grade("Answer: unknown").reward == 0


def test_steps_that_are_not_used_cost_their_share():
    found = grade(reply("sent3 & sent1 & sent2 -> Bob is red", "sent5 & sent2 -> Bob is nice", answer="true"))
    assert (found.reward, found.steps, found.unused_steps) == (0.55, 2, 1)
    assert grade(reply(*["sent5 & sent2 -> Bob is nice"] * 3, answer="true")).reward == 0.4


def test_a_not_condition_has_to_hold():
    red = "sent3 & sent1 & sent2 -> Bob is red"
    assert (
        grade(reply(red, "sent9 & Bob is red & Bob is not young -> Bob is wise", answer="true"), "Bob is wise.")[0] == 1
    )
    found = grade(reply("sent10 & sent1 & Bob is not nice -> Bob is sad", answer="true"), "Bob is sad.", "false")
    assert (found.proof_valid, found.reason) == (False, "it takes 'Bob is nice' to fail, and it does not")


def test_a_refutation_may_go_round_a_cycle():
    assert grade(reply(*NOT_YOUNG), "Bob is young.", "false").reward == 1
    assert grade(reply(*NOT_YOUNG, answer="true"), "Bob is not young.", "true").reward == 1


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("no rule", "no rule (sent6 only uses it as a condition)"),
        ("needs Bob is round", "needs Bob to be round"),
        ("needs Bob is round", "needs that Bob is round"),
        ("sent7 needs", "sent7 (for Bob) needs"),
        ("Answer", "FAIL Bob is young -> Bob is not young\nAnswer"),
    ],
)
def test_a_refutation_may_be_worded_freely(old, new):
    assert grade(reply(*NOT_YOUNG).replace(old, new), "Bob is young.", "false").reward == 1


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (NOT_YOUNG[:2], "no step shows that 'Bob is quiet' fails"),
        ([NOT_YOUNG[0], NOT_YOUNG[2]], "no step shows that 'Bob is round' fails"),
        (["FAIL Bob is young: sent6 needs Bob is round", NOT_YOUNG[1]], "no failing condition of sent7"),
        (["FAIL Bob is young: no rule"], "no failing condition of sent6"),
        ([NOT_YOUNG[0].replace("round", "big"), "FAIL Bob is big: no rule", NOT_YOUNG[2]], "sent1 states 'Bob is big'"),
        (["FAIL"], "it does not say which claim fails"),
        (["(hypothesis(sent6(FAIL)))"], "one failure chain shows nothing"),
    ],
)
def test_the_engine_completes_no_refutation(lines, reason):
    found = grade(reply(*lines), "Bob is young.", "false")
    assert (found.reward, found.proof_valid) == (0.1, False) and reason in found.reason


def test_a_not_condition_fails_only_by_a_proof_of_its_claim():
    failure = "FAIL Bob is sad: sent10 needs Bob is not nice"
    assert grade(reply(failure, "sent5 & sent2 -> Bob is nice"), "Bob is sad.", "false").reward == 1
    assert grade(reply(failure), "Bob is sad.", "false").reason == "no step proves 'Bob is nice'"


def test_unknown_needs_both_sides_to_fail():
    both = [*NOT_YOUNG, "FAIL Bob is not young: no rule"]
    assert grade(reply(*both, answer="unknown"), "Bob is young.", "unknown", "open").reward == 1
    assert grade(reply(*NOT_YOUNG, answer="unknown"), "Bob is young.", "unknown", "open").reward == 0.1


def test_a_refutation_covers_everything_that_a_rule_could_be_about():
    sentences = ["The cat is big.", "The dog is red.", "If something sees the cat then the dog is nice."]
    asked = problem("The dog is nice.", "false", sentences=sentences)
    some = ["FAIL the dog is nice: sent3 needs the cat sees the cat", "FAIL the cat sees the cat: no rule"]
    rest = ["FAIL the dog is nice: sent3 needs the dog sees the cat", "FAIL the dog sees the cat: no rule"]
    assert sorites.grade(asked, reply(*some)).reward == 0.1
    assert sorites.grade(asked, reply(*some, *rest)).reward == 1


@pytest.mark.parametrize(
    ("completion", "status"),
    [
        ("<think>" + NICE, "unfinished"),
        ("<think>" + NICE + "</think>", "unparseable"),
        ("<think>a</think>" + NICE + "<think>more", "unfinished"),
        ("It is true.", "unparseable"),
        ("Answer: true or false", "unparseable"),
        ("Answer: true/false", "unparseable"),
        ("Answer: true, or maybe false", "unparseable"),
        ("Answer: true\nAnswer: perhaps", "unparseable"),
        ("", "unparseable"),
        (None, "unparseable"),
    ],
)
def test_a_reply_with_no_answer_earns_nothing(completion, status):
    found = grade(completion)
    assert (found.reward, found.status, found.answer) == (0, status, None) and found.reason


def test_thinking_that_the_prompt_opened_must_be_closed():
    assert grade(NICE, thinking=True).status == "unfinished"
    assert grade("Hm.</think>" + NICE, thinking=True).reward == 1


@pytest.mark.parametrize("bad", ["", "{}", "[1]", "not JSON", {"id": 1}, 7, None])
def test_a_bad_problem_is_a_clear_error(bad):
    with pytest.raises(sorites.SoritesError, match="problem"):
        sorites.grade(bad, NICE)


def test_past_the_limits_a_proof_is_not_read():
    assert "2,000 steps" in grade(reply(*["sent5 & sent2 -> Bob is nice"] * 2001, answer="true")).reason
    assert "20,000 nodes" in grade("(hypothesis(" + "sent4(" * 50_000 + "\nAnswer: true").reason
    assert "1,000,000 characters" in grade("a" * 1_000_001 + "\nAnswer: true").reason


STEP = "sent5 & sent2 -> Bob is nice"


@pytest.mark.parametrize(
    "completion",
    [
        f"{STEP}\n\\boxed{{true}}",
        f"{STEP}\nAnswer:\n$\\boxed{{\\text{{True}}}}$",
        f"{STEP}\n<answer>true</answer>",
        f"{STEP}\n<answer>\nTrue\n</answer>",
        f"{STEP}\nThe answer is true.",
        f"{STEP}\nSo the final answer is **true**.",
        f"Maybe sent4 & sent1 -> Bob is nice, but no. Proof: {STEP}\nAnswer: true",
        f"{STEP}\nTherefore, Bob is nice.\nAnswer: true",
        f"{STEP}\nSo, by sent5 -> Bob is nice.\nAnswer: true",
        f"{STEP}\nConclusion: {STEP}\nAnswer: true",
        f"{STEP}\nBob is nice -> true\nAnswer: true",
        f"{STEP}\nSince sent5 and sent2 hold -> the statement is true\nAnswer: true",
    ],
)
def test_other_ways_to_end_a_reply_earn_the_whole_reward(completion):
    assert grade(completion).reward == 1


@pytest.mark.parametrize(
    "completion",
    [
        "Answer: true? No, false.",
        "Answer: true. No, wait, false.",
        "The answer is true or false.",
        "Is it that the answer is true?",
        "\\boxed{true or false}",
        "Answer: true\n<answer>false</answer>",
    ],
)
def test_an_answer_that_is_taken_back_is_not_true(completion):
    assert grade(completion).answer != "true"


def test_uncertain_means_unknown():
    assert grade("Answer: Uncertain", "Bob is round.", "unknown", "open").answer_correct


def test_thinking_that_a_trainer_has_set_apart_is_finished():
    message = {"role": "assistant", "content": NICE}
    assert grade([{**message, "reasoning_content": "Hm."}], thinking=True).reward == 1
    assert grade([message], thinking=True).status == "unfinished"
