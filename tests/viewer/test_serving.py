import http.client
import json
import os
import signal
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

from generator import GenCorpusError, view
from tests.support.processes import invoke
from tests.viewer.helpers import edit_lines, find


def get(url, path="/", method="GET", **headers):
    connection = http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)
    try:
        connection.request(method, path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_the_command_listens_on_loopback_alone_and_stops_cleanly(varied):
    import psutil

    command = [sys.executable, "-m", "generator", "view", varied.root, "--no-open"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            status, body = get(process.stdout.readline().strip())
            sockets = psutil.Process(process.pid).net_connections()
        finally:
            process.send_signal(signal.SIGINT)
        errors = process.stderr.read()
    assert status == 200 and varied.manifest.corpus_id.encode() in body
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]
    assert process.returncode == 0 and "Traceback" not in errors


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:9000", 200),
        ("127.0.0.1", 200),
        ("site.example", 403),
        ("localhost.site.example", 403),
        ("127.0.0.1.site.example:80", 403),
        ("", 403),
    ],
)
def test_only_this_machines_names_are_answered(served, host, status):
    assert get(served, "/lists/documents-0.js", Host=host)[0] == status


def test_no_address_names_a_file(copied):
    (copied.parent / "beside.pdf").write_text("not ours")
    paths = ["/manifest.json", "/keys.jsonl", "/../beside.pdf", "/files/../../beside.pdf"]
    paths += ["/files/%2e%2e%2fbeside.pdf", "/assets/../site.py", f"/{copied.parent}/beside.pdf"]
    with view(copied) as viewer:
        assert {get(viewer.url, path)[0] for path in paths} == {404}
        assert get(viewer.url, method="POST")[0] == 501


@pytest.mark.parametrize("way", ["relative", "absolute", "link"])
def test_a_key_cannot_lead_outside_its_corpus(copied, varied, way):
    key, outside = next(iter(varied)).key, copied.parent / "beside.pdf"
    (copied / key.path).rename(outside)
    if way == "link":
        (copied / key.path).symlink_to(outside)
    path = {"relative": "../beside.pdf", "absolute": str(outside), "link": key.path}[way]
    edit_lines(copied / "keys.jsonl", lambda lines: lines[0].update(path=path))
    with view(copied) as viewer:
        for name in (f"files/{key.id}.pdf", f"thumbnails/{key.id}.jpg", f"pages/{key.id}-1.jpg"):
            status, body = get(viewer.url, f"/{name}")
            assert status == 500 and b"leads outside" in body


def test_a_packets_document_shows_only_its_own_pages(served, varied):
    first, last = sorted(
        (e.key for e in varied.filter(tag="packet")), key=lambda k: k.pages[0].number
    )
    assert get(served, f"/pages/{last.id}-{last.pages[0].number}.jpg")[0] == 200
    assert get(served, f"/pages/{last.id}-{first.pages[0].number}.jpg")[0] == 404
    assert get(served, f"/files/{last.id}.pdf")[1] == (varied.root / last.path).read_bytes()
    assert b"of a file with 2 documents" in get(served, f"/documents/{last.id}.html")[1]


def test_another_split_is_not_served(sampled):
    hidden = find(sampled, split="test")
    asked = next(q for q in sampled.questions() if q.split == "test")
    paths = [
        f"/documents/{hidden.id}.html",
        f"/files/{hidden.id}.pdf",
        f"/questions/{asked.id}.html",
    ]
    for splits, status in (("Dev", 404), ("dev, test", 200)):
        with view(sampled, splits=splits, unseal=True) as viewer:
            assert {get(viewer.url, path)[0] for path in paths} == {status}


def test_opening_reads_only_the_start_and_names_damage_when_it_is_reached(
    copied, varied, monkeypatch
):
    monkeypatch.setattr("generator.viewer.site.PART_SIZE", 4)
    with (copied / "keys.jsonl").open("a") as keys:
        keys.write("{broken\n")
    with view(copied) as viewer:
        for path in ("/", "/lists/documents-0.js", f"/documents/{next(iter(varied)).id}.html"):
            assert get(viewer.url, path)[0] == 200
        status, body = get(viewer.url, f"/lists/documents-{len(varied) // 4}.js")
    assert status == 500 and f"line {len(varied) + 1}, is damaged".encode() in body


def test_a_port_in_use_is_an_error_and_is_free_after_closing(varied):
    with view(varied) as viewer:
        port = urlsplit(viewer.url).port
        with pytest.raises(GenCorpusError, match="another --port"):
            view(varied, port=port)
    with view(varied, port=port) as again:
        assert get(again.url)[0] == 200


def test_the_command_opens_the_address_that_it_prints(varied, monkeypatch):
    opened = []

    def browse(url):
        opened.append((url, get(url)[0]))
        raise KeyboardInterrupt

    monkeypatch.setattr("webbrowser.open", browse)
    result = invoke("view", str(varied.root), "--json")
    assert opened == [(json.loads(result.stdout)["url"], 200)]


def test_bad_input_is_named(varied, tmp_path):
    for arguments, cause in (
        ([tmp_path], "is not a corpus"),
        ([varied.root, "--split", "devv"], "Did you mean 'dev'"),
        ([varied.root, "--out", tmp_path / "copy", "--port", "8000"], "Leave out --port"),
    ):
        result = invoke("view", *arguments)
        assert result.exit_code == 2 and cause in result.stderr
