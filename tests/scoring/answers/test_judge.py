import asyncio
import json
import shlex
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace

import generator
from generator.core.errors import InputError
from generator.core.keys import Basis, Question
from generator.scoring.scorer import Scorer
from tests.scoring.made import make_corpus, make_key, write_lines
from tests.support.unsure import make_unsure, vague

ANSWERS = {
    "wages": ("money", "17338.88"),
    "absent": ("money", None),
    "sold": ("date", "2025-03-04"),
    "ticked": ("boolean", False),
    "wager": ("text", "Instant ticket"),
    "which": ("document", "abcdef0123456789"),
}
KINDS = {"absent": "unanswerable", "which": "which-document"}
PYTHON = f"{shlex.quote(sys.executable)} -S"
SCRIPT = """
import json, sys
def judge(question, reply, kind):
    with open("calls.log", "a") as log:
        print(json.dumps([question, reply, kind]), file=log)
    return reply.partition(", ")[2]
if __name__ == "__main__":
    told = dict(zip(["question", "reply", "kind"], sys.argv[1:]))
    told = told if len(told) == 3 else json.load(sys.stdin)
    print(judge(told["question"], told["reply"], told["kind"]))
"""


def question(name, kind, answer):
    return Question(
        id=name,
        household="h",
        split="dev",
        stratum="random",
        kind=KINDS.get(name, "lookup"),
        question=f"What about {name}?",
        answer=answer,
        type=kind,
        accept=[],
        documents=[] if answer is None else ["abcdef0123456789"],
        superseded=["17000.00"] if name == "wages" else [],
        must_not_contain=[],
        tags=[],
        basis=Basis("Ann", 2025, {"w-2": ["wages"]}),
    )


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GEN_CORPUS_CACHE", str(tmp_path / "cache"))
    make_unsure(monkeypatch)
    Path("mine.py").write_text(SCRIPT)
    questions = [question(name, *about) for name, about in ANSWERS.items()]
    make_corpus(tmp_path / "corpus", [make_key("abcdef0123456789")], questions)


def replies(**said):
    return [{"id": name, "answer": vague(value)} for name, value in said.items()]


TWO = replies(wages="17,338.88", absent="nothing")


def last_words(question, reply):
    return reply.partition(", ")[2]


def counts(given, judge, **options):
    found = generator.score("corpus", given, judge=judge, **options).questions
    return found.correct, found.unsure, found.judged


def calls():
    return [json.loads(line) for line in Path("calls.log").read_text().splitlines()]


@pytest.mark.parametrize(
    ("name", "said", "verdict"),
    [
        ("wages", "$17,338.88", "correct"),
        ("wages", "17338.89", "wrong-value"),
        ("wages", "-17338.88", "wrong-value"),
        ("wages", "17000", "superseded"),
        ("wages", "several", "several-values"),
        ("wages", "not-in-documents", "refused"),
        ("absent", "not-in-documents", "correct"),
        ("absent", "nothing", "no-answer"),
        ("absent", "0", "not-refused"),
        ("absent", "none", "unsure"),
        ("absent", "null", "unsure"),
        ("sold", "March 4, 2025", "correct"),
        ("sold", "04/03/2025", "wrong-value"),
        ("ticked", "no", "correct"),
        ("ticked", "yes", "wrong-value"),
        ("wager", "instant ticket", "correct"),
        ("wager", "Keno", "wrong-value"),
        ("which", "abcdef0123456789.pdf", "correct"),
        ("which", "abcdef0123456780.pdf", "wrong-value"),
    ],
)
def test_what_the_judge_finds_is_compared_exactly(name, said, verdict):
    [household] = Scorer("corpus", replies(**{name: said}), judge=last_words).households()
    [found] = (each for each in household.answers if each.question.id == name)
    assert (found.reason or found.status, found.judged) == (verdict, verdict != "unsure")
    assert found.given == vague(said)


@pytest.mark.parametrize(
    "judge",
    [
        "mine:judge",
        f"{PYTHON} mine.py {{question}} {{reply}} {{kind}}",
        f"{PYTHON} mine.py calls.log",
    ],
    ids=["function", "arguments", "stdin"],
)
def test_only_unsure_replies_are_sent_and_only_once_whatever_scores_them(run, judge):
    file = write_lines(Path("a.jsonl"), [*TWO, {"id": "sold", "answer": "2025-03-04"}])
    options = ["--judge", judge, "--judge-jobs", 1, "--json"]
    first = run("score", "corpus", file, *options).stdout
    found = json.loads(first)["questions"]
    assert (found["correct"], found["unsure"], found["judged"]) == (2, 0, 2)
    assert run("score", "corpus", file, *options, "--html", "a.html").stdout == first
    assert run("compare", "corpus", file, file, *options).exit_code == 0
    failed = Scorer("corpus", file, judge=judge).failed_answers()
    assert [each.question.id for each in failed if each.judged] == ["absent"]
    assert calls() == [[f"What about {one['id']}?", one["answer"], "money"] for one in TWO]


def test_a_judge_that_reads_truly_settles_every_kind_of_question(starter):
    asked = list(generator.open_corpus(starter).questions())
    said = {each.id: "not-in-documents" if each.answer is None else each.answer for each in asked}
    found = generator.score(starter, replies(**said), judge=last_words).questions
    assert found.correct == found.judged == len(asked) > 20


def test_an_unanswerable_question_is_put_as_any_other_is():
    told = {}

    def judge(question, reply, kind, prompt, schema):
        told[question] = kind, prompt.replace(question, ""), schema
        return "nothing"

    counts(replies(wages="so", absent="so"), judge)
    assert told["What about wages?"] == told["What about absent?"]
    assert "17338" not in str(told)


def test_an_edited_judge_or_another_reply_is_asked_again():
    counts(TWO, "mine:judge", judge_jobs=1)
    assert counts(replies(wages="1.00", absent="nothing"), "mine:judge") == (0, 0, 2)
    assert len(calls()) == 3
    Path("mine.py").write_text("def judge(question, reply):\n    return 'not-in-documents'")
    assert counts(TWO, "mine:judge", judge_jobs=1) == (1, 0, 2)
    assert len(calls()) == 3


def test_two_closures_of_one_name_share_no_results():
    asked = []

    def saying(word):
        return lambda question, reply: asked.append(word) or word

    one, other = saying("nothing"), saying("not-in-documents")
    assert [counts(TWO, judge)[0] for judge in (one, other, one)] == [0, 1, 0]
    assert len(asked) == 4


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("raise OSError('endpoint down')", "OSError: endpoint down"),
        ("os._exit(7)", "code 7"),
        ("time.sleep(60)", "Timed out after 1 s"),
        ("return None", "It gave None"),
    ],
)
def test_a_failure_stays_unsure_is_reported_and_is_tried_again(run, fault, message):
    Path("mine.py").write_text(
        "import os, time\ndef judge(question, reply):\n"
        f"    if 'absent' in question and not os.path.exists('mended'):\n        {fault}\n"
        "    return '17338.88' if 'wages' in question else 'not-in-documents'"
    )
    file = write_lines(Path("a.jsonl"), TWO)
    timeout = ["--judge-timeout", 1 if "sleep" in fault else 60]
    result = run("score", "corpus", file, "--judge", "mine:judge", "--json", *timeout)
    report = json.loads(result.stdout)
    assert (report["questions"]["correct"], report["questions"]["unsure"]) == (1, 1)
    assert message in " ".join(report["notes"])
    Path("mended").touch()
    assert counts(TWO, "mine:judge") == (2, 0, 2)


def test_a_judges_error_does_not_repeat_a_sealed_question(tmp_path):
    def echo(question, reply):
        raise ValueError(f"{question} {reply}")

    asked = replace(question("wages", *ANSWERS["wages"]), split="test")
    make_corpus(tmp_path / "sealed", [replace(make_key("abcdef0123456789"), split="test")], [asked])
    for unseal in (False, True):
        report = generator.score("sealed", replies(wages="17338.88"), judge=echo, unseal=unseal)
        notes = " ".join(report.notes)
        assert "The judge failed on 1" in notes
        assert ("What about wages?" in notes) == ("17338.88" in notes) == unseal


def test_a_callable_that_hangs_is_left_behind():
    release = threading.Event()
    report = generator.score("corpus", TWO, judge=lambda q, r: release.wait(), judge_timeout=0.05)
    release.set()
    assert report.questions.unsure == 2 and "Timed out" in " ".join(report.notes)


def test_a_judge_that_never_works_is_given_up(monkeypatch):
    monkeypatch.setattr("generator.scoring.answers.judge._GIVE_UP_AFTER", 2)
    asked = []
    given = replies(**dict.fromkeys(ANSWERS, "so"))
    assert counts(given, lambda question, reply: asked.append(reply), judge_jobs=1) == (0, 6, 0)
    assert len(asked) == 2


def test_calls_overlap_for_plain_and_async_callables():
    both, both_async = threading.Barrier(2, timeout=30), asyncio.Barrier(2)

    async def judge(question, reply):
        await both_async.wait()
        return "nothing"

    assert counts(TWO, lambda question, reply: (both.wait(), "nothing")[1]) == (0, 0, 2)
    assert counts(TWO, judge, judge_timeout=30) == (0, 0, 2)


def test_two_scorers_at_once_agree_though_the_judge_does_not():
    both, amounts = threading.Barrier(2, timeout=30), count(1733888)

    def judge(question, reply):
        both.wait()
        return next(amounts) / 100

    def score(_):
        return counts(TWO[:1], judge, judge_cache="kept.jsonl")

    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(score, range(2))
    assert first == second == score(None) and first[2] == 1


@pytest.mark.parametrize("whole_lines", [0, 1])
def test_a_line_that_was_cut_short_costs_only_itself(whole_lines):
    kept = Path("kept.jsonl")
    counts(TWO, last_words, judge_cache=kept)
    lines = kept.read_text().splitlines(keepends=True)
    kept.write_text("".join(lines[:whole_lines]) + lines[whole_lines][:30])
    for _ in range(2):
        assert counts(TWO, last_words, judge_cache=kept) == (1, 0, 2)
        assert len(kept.read_text().splitlines()) == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"judge": "mine:absent"}, "Could not start the judge: mine has no function absent"),
        ({"judge": "no-such-program"}, "not a program"),
        ({"judge": f"{PYTHON} absent.py"}, "no file absent.py"),
        ({"judge": "cat {}"}, "takes {prompt}"),
        ({"judge": lambda reply: None}, r"must take \(question, reply\)"),
        ({"judge": " "}, "Give a command"),
        ({"judge_cache": "kept.jsonl"}, "Name the judge"),
        ({"judge": last_words, "judge_jobs": 0}, "--judge-jobs"),
        ({"judge": last_words, "judge_cache": "corpus/kept.jsonl"}, "inside the corpus"),
        ({"judge": last_words, "judge_cache": "mine.py"}, "does not hold a judge's results"),
        ({"judge": last_words, "judge_cache": "."}, "not a plain file"),
    ],
)
def test_a_mistake_is_an_error_even_with_nothing_to_judge(options, message):
    with pytest.raises(InputError, match=message):
        generator.score("corpus", [{"id": "wages", "answer": "1.00"}], **options)
    assert Path("mine.py").read_text() == SCRIPT


@pytest.fixture
def endpoint(monkeypatch):
    """An OpenAI-compatible server on loopback, and the requests that it has had."""
    chat = pytest.importorskip("openai.types.chat")
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    seen = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            seen.append((self.path, self.headers["Authorization"], body))
            said = json.dumps({"asserts": "value", "value": "17338.88"})
            message = {"role": "assistant", "content": said}
            choice = {"index": 0, "finish_reason": "stop", "message": message}
            about = {"id": "c", "created": 0, "model": "m", "object": "chat.completion"}
            self.send_response(200 if body["model"] == "reader" else 404)
            self.end_headers()
            self.wfile.write(chat.ChatCompletion(choices=[choice], **about).to_json().encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/v1", seen
        server.shutdown()


def test_the_example_asks_an_openai_compatible_endpoint(endpoint):
    url, seen = endpoint
    example = Path(__file__).parents[3] / "examples" / "openai_judge.py"
    command = shlex.join([sys.executable, str(example), url])
    assert counts(TWO[:1], f"{command} reader") == counts(TWO[:1], f"{command} reader") == (1, 0, 1)
    [(path, key, body)] = seen
    assert (path, key) == ("/v1/chat/completions", "Bearer made-up")
    assert TWO[0]["answer"] in body["messages"][0]["content"]
    assert body["response_format"]["json_schema"]["strict"] is True
    report = generator.score("corpus", TWO[:1], judge=f"{command} another")
    assert report.questions.unsure == 1 and "HTTP 404" in " ".join(report.notes)
