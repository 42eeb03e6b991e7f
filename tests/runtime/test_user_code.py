import sys

import pytest

from generator.core.errors import InputError
from generator.runtime.user_code import load_function


@pytest.fixture(autouse=True)
def own_imports(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("users_own", None)


@pytest.mark.parametrize("spec", ["users_own:Tool.double", "users_own.py:Tool.double"])
def test_a_function_is_loaded_by_its_module_or_its_file(tmp_path, spec):
    (tmp_path / "users_own.py").write_text("class Tool:\n    double = lambda x: 2 * x\n")
    assert load_function(spec)(4) == 8


@pytest.mark.parametrize(
    ("source", "spec", "message"),
    [
        ("", "users_own", "module:function"),
        ("", "absent.py:f", "no file absent.py"),
        ("", "absent.inner:f", "from the folder that holds it"),
        ("import absent", "users_own.py:f", "'absent'. users_own.py imports it, so install it"),
        ("def same_box(): ...", "users_own:samebox", "Did you mean 'same_box'"),
        ("f = 1", "users_own:f", "no function f"),
        ("def f(:", "users_own:f", r"SyntaxError: .*users_own.py, line 1"),
        ("\n{}['KEY']", "users_own:f", r"KeyError: 'KEY' .*users_own.py, line 2"),
        ("raise SystemExit(3)", "users_own:f", "SystemExit: 3"),
    ],
)
def test_a_function_that_cannot_be_loaded_says_why(tmp_path, source, spec, message):
    (tmp_path / "users_own.py").write_text(source)
    with pytest.raises(InputError, match=message):
        load_function(spec)
