"""Windows is simulated: these check the command line, and nothing runs cmd.exe."""

import sys

import pytest

from generator.core.errors import InputError
from generator.runtime import batch_files, user_command


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(batch_files, "_IS_WINDOWS", True)
    monkeypatch.setenv("COMSPEC", r"C:\Windows\cmd.exe")


def test_the_program_that_was_found_is_the_one_started(monkeypatch):
    """As on Windows, where `which` finds tool.cmd and the system does not find `tool`."""
    monkeypatch.setattr(user_command.shutil, "which", {"tool": sys.executable}.get)
    words = user_command.command_words("tool -S -c 'import sys; print(sys.argv[1])' {}")
    assert user_command.run_command(words, {"": ["a.pdf"]}).strip() == "a.pdf"


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        (r"C:\forms\a.pdf", r"C:\forms\a.pdf"),
        ("", '""'),
        ("Smith&Sons", '"Smith&Sons"'),
        ("Is it > $5 (or ^, |)!", '"Is it > $5 (or ^, |)!"'),
        ('The "A & B" fund', '"The ""A & B"" fund"'),
        ("5% of %PATH%", '"5%%cd:~,% of %%cd:~,%PATH%%cd:~,%"'),
        ("C:\\schemas\\", '"C:\\schemas\\\\"'),
        ('a\\"b', '"a\\\\""b"'),
    ],
)
def test_text_stays_text_in_a_batch_files_arguments(windows, text, quoted):
    assert batch_files.command_line([r"C:\my tools\tool.CMD", text]) == (
        rf'"C:\Windows\cmd.exe" /e:ON /v:OFF /d /s /c ""C:\my tools\tool.CMD" {quoted}"'
    )


def test_a_line_break_is_refused_and_other_programs_are_untouched(windows):
    with pytest.raises(InputError, match="line break"):
        batch_files.command_line(["tool.bat", "one\ntwo"])
    assert batch_files.command_line(["tool.exe", "a&b\n"]) == ["tool.exe", "a&b\n"]
