import subprocess
import sys

import pytest

from bridge import __version__
from bridge.module_files import bundle


def test_the_command_and_the_module_have_one_version(sidearm_process):
    assert sidearm_process("--version").stdout == f"sidearm {__version__}\n"
    assert bundle.manifest()["version"] == __version__


@pytest.mark.parametrize(
    ("arguments", "env", "word"),
    [
        ([], {}, "runs gunfights"),
        ([], {"LANG": "pl_PL.UTF-8"}, "strzelaniny"),
        ([], {"LANG": "pl_PL.UTF-8", "SIDEARM_LANG": "pt"}, "tiroteios"),
        (["--lang=PL"], {"SIDEARM_LANG": "pt-BR"}, "strzelaniny"),
        (["module", "--lang", "pt-BR"], {}, "empacota"),
    ],
)
def test_the_flag_outranks_the_variable_and_that_the_locale(sidearm_process, arguments, env, word):
    assert word in sidearm_process(*arguments, "--help", **env).stdout


def test_an_unknown_language_lists_the_known_ones(sidearm_process):
    done = sidearm_process("--lang", "de", "module", "pack")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "en, pl, pt-BR" in done.stderr


def test_a_western_console_gets_the_nearest_letters(sidearm_process):
    done = sidearm_process(
        "--lang", "pl", "module", "pack", encoding="cp1252", PYTHONIOENCODING="cp1252"
    )
    assert done.stdout.startswith("Modul ")
    assert "Zólc" in done.stdout


def test_a_file_that_cannot_be_written_is_one_line(sidearm_process):
    done = sidearm_process("module", "pack", "nowhere/sidearm.zip")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "nowhere" in done.stderr


def test_starting_loads_neither_the_rules_nor_the_server():
    program = "import sys, bridge.cli; bridge.cli.build_app(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert {"rules", "shapely", "icepool", "websockets"} & set(loaded) == set()
