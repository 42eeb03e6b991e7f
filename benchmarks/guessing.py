"""How well questions can be answered without reading: `python benchmarks/guessing.py`.

The shipped guesser follows fixed rules. A second one learns from the wordings of another seed.
"""

import re
import tempfile
from collections import Counter, defaultdict
from math import log
from pathlib import Path

import generator

DISCREPANCIES = "mistyped-w-2,missing-source,stub-contradicts-w-2,unsourced-deposit,broken-balance"
REQUESTS = [
    {"preset": "sample", "count": 1500, "years": [2024, 2025, 2026]},
    {"preset": "hard", "count": 1000},
    {"preset": "returns", "count": 1500, "tags": f"omitted-1099,{DISCREPANCIES}"},
    {"preset": "lending", "count": 1500, "tags": DISCREPANCIES},
]


def corpora(folder, seed):
    return [
        generator.build(
            folder / f"{seed}-{number}", seed=seed, conditions="clean", templates="builtin",
            money="text", splits={"dev": 1}, **request,
        )
        for number, request in enumerate(REQUESTS)
    ]  # fmt: skip


def words(question):
    return set(re.findall(r"[a-z]+|20\d\d", question.question.lower()))


def learned_guesses(taught, tested, truth):
    """Naive Bayes on the words, with even odds. Returns the mean of its recall on the two sides."""
    seen = {side: Counter() for side in (True, False)}
    sizes = Counter(map(truth, taught))
    for question in taught:
        seen[truth(question)].update(words(question))
    common = {word for word, times in (seen[True] + seen[False]).items() if times >= 10}

    def likelihood(question, side):
        return sum(log((seen[side][w] + 1) / (sizes[side] + 2)) for w in words(question) & common)

    right, tried = Counter(), Counter(map(truth, tested))
    for question in tested:
        guess = likelihood(question, True) > likelihood(question, False)
        right[guess] += guess == truth(question)
    return sum(right[side] / tried[side] for side in tried) / len(tried)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        taught = [q for corpus in corpora(folder, 1) for q in corpus.questions()]
        tested, failed = [], set()
        for number, corpus in enumerate(corpora(folder, 2)):
            guesses = folder / f"{number}.jsonl"
            generator.run(corpus, "guesser", guesses, questions=True)
            report = generator.score(corpus, guesses, max_failures=10**6)
            failed |= {each.id for each in (*report.answer_failures, *report.unsure_answers)}
            tested += corpus.questions()
    groups = defaultdict(list)
    for question in tested:
        groups[question.kind, question.type].append(question)
    print("| Kind | Type | Questions | Guesser | Learned |\n|---|---|---|---|---|")
    for (kind, type_), questions in sorted(groups.items()):
        right, learned = sum(q.id not in failed for q in questions) / len(questions), ""
        if type_ == "boolean":
            own = [q for q in taught if (q.kind, q.type) == (kind, type_)]
            learned = f"{learned_guesses(own, questions, lambda q: q.answer):.0%}"
        elif kind == "unanswerable":
            amounts = ([q for q in each if q.kind in (kind, "lookup")] for each in (taught, tested))
            learned = f"{learned_guesses(*amounts, lambda q: q.answer is None):.0%}"
        print(f"| `{kind}` | {type_} | {len(questions):,} | {right:.0%} | {learned} |")
    corrected = [q for q in tested if q.type == "money" and len(q.superseded) == 1]
    larger = sum(float(q.answer) > float(q.superseded[0]) for q in corrected) / len(corrected)
    print(f"The larger of two versions' figures is right in {larger:.0%} of {len(corrected):,}.")


if __name__ == "__main__":
    main()
