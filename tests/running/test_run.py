import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from generator import open_corpus
from generator.core.errors import InputError
from generator.running import run
from generator.runtime.atomic import locked, work_folder_beside
from tests.support.processes import command_line, invoke, wait_until

OUT = Path("predictions.jsonl")
STEM = "def extract(path):\n    return {'name': path.stem}\n"


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


def test_a_function_gets_each_file_once_and_a_packet_goes_by_its_stem(corpus, script, lines):
    script(STEM)
    summary = run(corpus, "mine:extract", jobs=2)
    assert (summary.corpus_id, summary.total, summary.succeeded) == ("c0ffee", 4, 4)
    assert lines()["a"]["fields"] == {"name": "a"}
    assert lines()["packet"]["documents"] == [{"fields": {"name": "packet"}}]
    assert [path.name for path in Path().glob("predictions*")] == [OUT.name]


def test_an_async_function_may_ask_for_the_schema(corpus, script, lines):
    script("async def extract(path, schema):\n    return {'seen': schema}")
    run(corpus, "mine.py:extract", splits=["DEV"], jobs=1)
    assert set(lines()) == {"a", "b", "packet"}
    assert lines()["a"]["fields"]["seen"] == {"title": "W-2"}
    assert "documents" in lines()["packet"]["documents"][0]["fields"]["seen"]["properties"]


def test_strict_schemas_reach_functions_and_commands_alike(corpus, script, lines):
    command = script(
        "def extract(path, schema, schema_folder):\n"
        "    return {'seen': schema, 'all': json.load(open(f'{schema_folder}/w-2-2025.json'))}\n"
        "if __name__ == '__main__':\n"
        "    print(json.dumps(extract('', json.load(open(sys.argv[2])), sys.argv[3])))"
    )
    opened = open_corpus(corpus)
    form, packet = opened.schema("w-2", 2025, strict=True), opened.packet_schema(strict=True)
    assert form["additionalProperties"] is packet["additionalProperties"] is False
    for extractor in ("mine:extract", command + " {} {schema} {schema_folder}"):
        assert invoke("run", corpus, extractor, "--strict", "--force", "--jobs", 1).exit_code == 0
        assert lines()["a"]["fields"] == {"seen": form, "all": form}
        assert lines()["packet"]["documents"][0]["fields"]["seen"] == packet


def test_a_command_gets_its_arguments_whole(corpus, script, lines):
    command = script("print('loading'); print(json.dumps({'given': sys.argv[1:]})); print('bye')")
    run(corpus, command + " --file={} {schema}", limit=1)
    given = [f"--file={corpus}/documents/a.pdf", f"{corpus}/schemas/w-2-2025.json"]
    assert lines()["a"]["fields"] == {"given": given}


def test_a_question_comes_with_its_households_files_and_meets_no_shell(corpus, script, lines):
    command = script("print(json.dumps({'answer': sys.argv[1], 'citations': sys.argv[2:]}))")
    run(corpus, command + " {question} {}", questions=True)
    assert lines()["q"]["answer"] == "What's {} `touch made` $HOME?"
    assert [Path(path).name for path in lines()["q"]["citations"]] == ["a.pdf", "b.pdf"]
    assert not Path("made").exists()


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("raise ValueError('no table')", "ValueError: no table"),
        ("sys.exit(3)", "SystemExit: 3"),
        ("print('last words'); os._exit(7)", "code 7. It last printed: {noise\ufffdlast words"),
        ("os.kill(os.getpid(), 9)", "signal 9"),
        ("time.sleep(60)", "Timed out after 1 s"),
        ("input()", "EOFError"),
        ("return {'x': object()}", "JSON cannot hold"),
        ("return {'x': 'x' * (17 << 20)}", "over 16 MB"),
    ],
)
def test_a_fault_costs_one_document(corpus, script, lines, fault, message):
    script(
        "def extract(path):\n    os.write(1, b'{noise\\xff')\n"
        f"    if path.stem == 'b':\n        {fault}\n    return {{'ok': 1}}"
    )
    summary = run(corpus, "mine:extract", jobs=1, timeout=1 if "sleep" in fault else 60)
    assert (summary.succeeded, list(summary.errors)) == (3, ["b"])
    assert message in lines()["b"]["error"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("print('{}'); sys.exit('bad scan')", "code 1. It last printed: bad scan"),
        ("print('hello')", "no whole JSON"),
        ("while True: print('y' * 99999)", "over 16 MB"),
    ],
)
def test_a_failed_command_is_recorded(corpus, script, source, message):
    assert message in run(corpus, script(source) + " {}", limit=1).errors["a"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, 9])
def test_a_stopped_run_leaves_no_process_and_resumes(corpus, script, lines, stop):
    command = script(
        "stem = os.path.basename(sys.argv[1])\nprint(stem, file=open('calls', 'a'), flush=True)\n"
        "if stem == 'c.pdf' and not os.path.exists('pid'):\n"
        "    print(os.getpid(), file=open('pid', 'w'), flush=True); time.sleep(60)\nprint('{}')"
    )
    arguments = ["run", str(corpus), command + " {}", "--jobs", "1"]
    process = subprocess.Popen(
        command_line(*arguments),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    )
    wait_until(lambda: Path("pid").exists() and Path("pid").read_text())
    process.send_signal(stop)
    assert process.wait(30) != 0
    wait_until(lambda: has_ended(int(Path("pid").read_text())))
    with OUT.open("a") as file:
        file.write('{"id":"c","fie')
    with pytest.raises(InputError, match="unfinished run of another"):
        run(corpus, "other:extract")
    assert "2 done, 0 failed, 2 kept" in invoke(*arguments).stdout
    assert Path("calls").read_text().split() == ["a.pdf", "b.pdf", "c.pdf", "c.pdf", "packet.pdf"]
    assert len(lines()) == 4


def test_a_finished_file_is_neither_reused_nor_replaced_unasked(corpus, script, lines):
    script(STEM)
    before = '\ufeff{"id": "a", "fields": {"old": 1}}\r\n\r\n{"id": "b", "error": "x"}\n'
    OUT.write_text(before + '{"id": "q", "answer": "kept"}')
    with pytest.raises(InputError, match="--force"):
        run(corpus, "mine:extract")
    assert run(corpus, "mine:extract", existing="resume", jobs=1).kept == 1
    assert [lines()[name]["fields"] for name in "ab"] == [{"old": 1}, {"name": "b"}]
    assert "q" in lines()
    run(corpus, "mine:extract", existing="replace", limit=1)
    assert [line["fields"] for line in lines().values()] == [{"name": "a"}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"id": "zz"}\n', "line 1, has the id zz of another corpus"),
        ('{"id": "a"}\n{"id": "a"}\n', "line 2, repeats"),
        ("my notes", "line 1, is no prediction"),
    ],
)
def test_a_foreign_file_is_not_resumed_or_harmed(corpus, script, text, message):
    script(STEM)
    OUT.write_text(text)
    with pytest.raises(InputError, match=message):
        run(corpus, "mine:extract", existing="resume")
    assert OUT.read_text() == text


@pytest.mark.parametrize(
    ("extractor", "options", "message"),
    [
        ("mine:missing", {}, "no function missing"),
        ("absent:extract", {}, "No module named 'absent'"),
        ("mine:extract", {"questions": True}, r"must take \(question, paths\)"),
        ("textlayer", {}, "is no extractor"),
        ("no-such-program {}", {}, "not a program"),
        ("cat {} | head", {}, "without a shell"),
        ("sh -c 'cat {}'", {}, "argument of its own"),
        ("text-layer", {"questions": True}, "answers no questions"),
        ("guesser", {}, "Add --questions"),
        ("text-layer", {"strict": True}, "Drop --strict"),
        (lambda path: {}, {}, "top-level function"),
        ("mine:extract", {"splits": "train"}, "Its splits are: dev, test"),
        ("mine:extract", {"jobs": 0}, "--jobs"),
        ("mine:extract", {"timeout": float("nan")}, "--timeout"),
    ],
)
def test_a_mistake_is_named_before_the_file_is_touched(corpus, script, extractor, options, message):
    script(STEM)
    OUT.write_text("precious")
    with pytest.raises(InputError, match=message):
        run(corpus, extractor, existing="replace", **options)
    assert OUT.read_text() == "precious"


def test_the_corpus_and_another_runs_file_are_not_written(corpus):
    with pytest.raises(InputError, match="inside the corpus"):
        run(corpus, "cat {}", corpus / "keys.jsonl", existing="replace")
    with locked(work_folder_beside(OUT), OUT), pytest.raises(InputError, match="Another command"):
        run(corpus, "cat {}")


def test_the_command_exits_1_only_if_nothing_succeeded(corpus):
    result = invoke("run", str(corpus), "cat {}", "--json", "--jobs", "1")
    assert result.exit_code == 1
    assert len(json.loads(result.stdout)["errors"]) == 4
    (corpus / "documents/a.pdf").write_text('{"wages": 1}')
    assert invoke("run", str(corpus), "cat {}", "--resume").exit_code == 0


def test_an_extractors_exit_handlers_run(corpus, script):
    script("import atexit\natexit.register(open, 'flushed', 'w')\n" + STEM)
    run(corpus, "mine:extract", limit=1)
    assert Path("flushed").exists()


def test_two_jobs_run_at_once(corpus, script):
    script(
        "def extract(path):\n    open(path.stem, 'w')\n"
        "    while not (os.path.exists('a') and os.path.exists('b')): time.sleep(0.01)\n"
        "    return {}"
    )
    assert run(corpus, "mine:extract", jobs=2, timeout=30, limit=2).succeeded == 2
