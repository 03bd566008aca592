import json


def test_show_prints_a_files_weapons_by_id_with_defaults_filled_in(sidearm_process, home):
    source = "Nazwa;KIND;Damage;Increment;Capacity;Cena\nŻółć;Firearm;2k6;40 ft;6;200\n"
    (home / "broń.csv").write_bytes(source.encode("cp1250"))
    show = ("armory", "show", "--ruleset", "faralchar", "broń.csv", "--json")
    assert "add --lang pl or --lang pt-BR" in sidearm_process(*show).stderr
    done = sidearm_process(*show, "--lang", "pl")
    weapons = json.loads(done.stdout)
    wanted = {"name": "Żółć", "damage": "2d6", "increment": 12, "action": "single", "threat": 20}
    assert list(weapons) == ["zolc"]
    assert wanted.items() <= weapons["zolc"].items()
    assert "„Cena”" in done.stderr


def test_the_table_shows_a_name_as_typed(sidearm_process, home):
    (home / "a.csv").write_text("name,damage\n[bold]:gun: [/x],4d6\n")
    assert (
        "[bold]:gun: [/x]"
        in sidearm_process("armory", "show", "--ruleset", "cyberdark", "a.csv").stdout
    )


def test_a_wrong_file_prints_nothing_but_its_problems(sidearm_process, home):
    (home / "a.csv").write_text("name,damage\nGood,4d6\nBad,4d8\n")
    done = sidearm_process(
        "armory", "show", "--ruleset", "cyberdark", "a.csv", "--json", "--lang", "pl"
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("Wiersz 3, kolumna B (damage): ")


def test_export_takes_its_format_from_the_name_and_never_overwrites(sidearm_process, home):
    export = ("armory", "export", "--ruleset", "cyberdark", "-o", "mine.toml")
    assert sidearm_process(*export).returncode == 0
    assert (home / "mine.toml").read_text().startswith("version = 1\n")
    (home / "mine.toml").write_text("edited")
    assert sidearm_process(*export).returncode == 1
    assert (home / "mine.toml").read_text() == "edited"
