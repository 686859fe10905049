"""SimpleLogic's samplers in plain Python: the compiled samplers' oracle, and their benchmark's baseline."""

import math

from sorites.problems.simplelogic.puzzle import Example, Puzzle
from sorites.problems.simplelogic.words import ADJECTIVES


def how_many(rng, most, chance):
    return rng.randint(0, most) if chance is None else sum(rng.random() < chance for _ in range(most))


def up_to_three(rng, pool):
    return rng.sample(pool, rng.randint(1, min(3, len(pool))))


def rule_priority(rng, preds, fact_p=None, rule_p=None):
    """Algorithm 1."""
    rules = [(up_to_three(rng, preds), rng.choice(preds)) for _ in range(how_many(rng, 4 * len(preds), rule_p))]
    return rng.sample(preds, how_many(rng, len(preds), fact_p)), rules


def released_rule_priority(rng, preds):
    wanted, rules = rng.randint(0, 4 * len(preds)), {}
    while len(rules) < wanted:
        tail, *body = rng.sample(preds, 1 + rng.randint(1, 3))
        rules[frozenset(body), tail] = body, tail
    return rng.sample(preds, rng.randint(0, len(preds))), list(rules.values())


def in_layers(preds, count):
    width = len(preds) // count
    layers = [preds[start * width : (start + 1) * width] for start in range(count)]
    for layer, spare in zip(layers[1:], preds[count * width :], strict=False):
        layer.append(spare)
    return layers


def label_priority(rng, preds):
    """Algorithm 2."""
    wanted, layers = rng.randint(0, 4 * len(preds)), in_layers(preds, rng.randint(1, len(preds) // 2))
    labels, rules = {}, []
    for number, layer in enumerate(layers):
        for pred in layer:
            labels[pred] = rng.random() < 0.5
            if number:
                if all(labels[one] != labels[pred] for one in layers[number - 1]):
                    labels[pred] = not labels[pred]
                alike = [one for one in layers[number - 1] if labels[one] == labels[pred]]
                rules.append((rng.sample(alike, min(rng.randint(1, 3), len(alike))), pred))
    while len(rules) < wanted:
        body, tail = up_to_three(rng, preds), rng.choice(preds)
        if labels[tail] or not all(labels[one] for one in body):
            rules.append((body, tail))
    return [pred for pred in layers[0] if labels[pred]], rules


def labelled_layers(rng, preds, fewest):
    layers = in_layers(preds, rng.randint(fewest, len(preds) // 2))
    fixed = 4 if len(layers) == 1 else 2
    true = {pred for layer in layers for at, pred in enumerate(layer) if (at % 2 if at < fixed else rng.random() < 0.5)}
    return layers, true, [pred for pred in layers[0] if pred in true]


def released_label_priority(rng, preds):
    layers, true, facts = labelled_layers(rng, preds, 1)
    rules = [
        (up_to_three(rng, [one for one in layers[number] if (one in true) == (pred in true)]), pred)
        for number, layer in enumerate(layers[1:])
        for pred in layer
    ]
    wanted, false = len(rules) + rng.randint(0, 3 * len(preds)), [pred for pred in preds if pred not in true]
    while len(rules) < wanted:
        tail = rng.choice(preds)
        others = [pred for pred in preds if pred != tail]
        body = up_to_three(rng, others)
        while tail not in true and true.issuperset(body):
            body = up_to_three(rng, others)
        rules.append((body, tail))
        if true.issuperset(body):
            tail = rng.choice(false)
            rules.append((up_to_three(rng, [pred for pred in false if pred != tail]), tail))
    return facts, rules


def label_priority_star(rng, preds):
    layers, true, facts = labelled_layers(rng, preds, 2)
    rules = []
    for number, layer in enumerate(layers[1:]):
        for pred in layer:
            body = up_to_three(rng, [one for one in layers[number] if one in true or pred not in true])
            while pred not in true and true.issuperset(body):
                body = rng.sample(layers[number], len(body))
            rules.append((body, pred))
    for _ in range(rng.randint(0, 3 * len(preds))):
        number = rng.randrange(len(layers) - 1)
        tail = rng.choice([pred for pred in layers[number] if pred in true])
        rules.append((up_to_three(rng, [pred for layer in layers[number:] for pred in layer if pred != tail]), tail))
    return facts, rules


def rounds(facts, rules):
    """The round of forward chaining in which each true predicate is derived."""
    found, number = dict.fromkeys(facts, 0), 1
    while new := {tail for body, tail in rules if tail not in found and all(one in found for one in body)}:
        found, number = found | dict.fromkeys(new, number), number + 1
    return found


def label_and_depth(puzzle, limit):
    facts, rules, query = puzzle
    if query in (found := rounds(facts, rules)):
        return True, found[query]
    bodies = {}
    for body, tail in rules:
        bodies.setdefault(tail, []).append(body)

    def failing(goal, branch):
        if goal in facts:
            return math.inf
        if goal in branch or len(branch) == limit:
            return 0
        return max((1 + min(failing(one, [*branch, goal]) for one in body) for body in bodies.get(goal, ())), default=0)

    return False, failing(query, [])


def draw(rng, algorithm, limit=7):
    preds = rng.sample(ADJECTIVES, rng.randint(5, 30))
    facts, rules = algorithm(rng, preds)
    puzzle = Puzzle(rng.sample(facts, len(facts)), rng.sample(rules, len(rules)), rng.choice(preds))
    return Example("plain", preds, puzzle, *label_and_depth(puzzle, limit), ())


def balanced(rng, algorithm, each):
    """`each` examples of each depth from 0 to 6."""
    kept = [[] for _ in range(7)]
    while min(map(len, kept)) < each:
        example = draw(rng, algorithm)
        if example.depth < 7 and len(kept[example.depth]) < each:
            kept[example.depth].append(example)
    return [example for examples in kept for example in examples]
