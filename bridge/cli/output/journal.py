"""Lists and exports the journal's records as the GM may see them. Seeds are left out."""

import csv
import json
import sys
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any, TextIO

from rich import box
from rich.console import Console
from rich.table import Table

from bridge.actions.replies import audience
from bridge.cli.output.attacks import as_data, summary
from bridge.cli.output.screen import shown
from bridge.files.csv_escape import guard
from bridge.i18n.console import cli_text, language
from bridge.i18n.render import in_words
from bridge.journal.records import Record
from rules import Outcome
from rules.core.text import Text, dice, token_name

LogLine = dict[str, Any]
_CSV = (
    *("number", "time", "table", "id", "state", "ruleset", "do", "by", "title", "result", "dice"),
    *("shots", "rounds", "damage", "summary"),
)


def utc_time(when: float) -> str:
    return datetime.fromtimestamp(when, UTC).isoformat(timespec="seconds")


def local_time(when: float) -> str:
    return f"{datetime.fromtimestamp(when):%Y-%m-%d %H:%M}"


def entry(record: Record, standing: str | None) -> LogLine:
    """Makes a line of the JSON Lines export. `standing` is the state that a revision gave it."""
    gm = audience(record, gm=True)

    def said(message: Text) -> str:
        return in_words(gm.text(message))

    action, result = record.inputs.action, record.result
    rolls = [line.roll for line in result.trace if line.roll]
    effects = result.effects if isinstance(result, Outcome) else ()
    attacks = gm.result_card(result).attacks
    return {
        "number": record.number,
        "time": utc_time(record.time),
        "table": record.table.partition("/")[0],
        "id": record.id,
        "state": "undone" if record.undone_by else standing or record.state,
        "ruleset": record.inputs.settings.ruleset,
        "do": action.do,
        "by": said(token_name(action.by)) if action.by else "",
        "title": said(result.title),
        "result": " ".join(said(line.text) for line in result.trace if line.kind == "result"),
        "dice": "; ".join(
            f"{said(dice(len(roll.faces), roll.sides))}: {' '.join(map(str, roll.faces))}"
            for roll in rolls
        ),
        "shots": sum(not attack.follow_up for attack in attacks),
        "rounds": sum(attack.rounds for attack in attacks),
        "damage": sum(victim.damage for attack in attacks for victim in attack.victims),
        "summary": "; ".join(summary(attack) for attack in attacks),
        "attacks": [as_data(attack) for attack in attacks],
        "scene": record.scene,
        "options": action.options,
        "rulings": record.inputs.rulings.model_dump(),
        "undoes": list(record.inputs.undoes),
        "rolls": [roll.model_dump() for roll in rolls],
        "effects": [effect.model_dump(exclude={"label"}) for effect in effects],
    }


def write_jsonl(entries: Iterable[LogLine], stream: TextIO) -> None:
    for line in entries:
        stream.write(json.dumps(line, ensure_ascii=False) + "\n")


def write_csv(entries: Iterable[LogLine], stream: TextIO) -> None:
    """Writes CSV that a spreadsheet in the user's language opens with a double click."""
    stream.write("\N{BYTE ORDER MARK}")
    table = csv.writer(stream, delimiter="," if language() == "en" else ";")
    table.writerow(_CSV)
    table.writerows([guard(str(line[key])) for key in _CSV] for line in entries)


def print_list(entries: Sequence[LogLine]) -> None:
    if entries:
        print_columns("journal", ("number", "time", "table", "state", "what"), map(_row, entries))
    else:
        print(cli_text("journal.empty"))


def _row(line: LogLine) -> list[str]:
    story = f"{line['title']}. {line['result']}" if line["result"] else line["title"]
    state = cli_text(f"journal.state.{line['state']}")
    when = local_time(datetime.fromisoformat(line["time"]).timestamp())
    return [str(line["number"]), when, line["table"], state, story]


def tell_skipped(number: int) -> None:
    print(cli_text("journal.skipped", number=number), file=sys.stderr)


def print_columns(subject: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Prints a table. Only its last column wraps, and only on a terminal."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        heading = cli_text(f"{subject}.column.{column}")
        table.add_column(heading, no_wrap=column != columns[-1], overflow="fold")
    for row in rows:
        table.add_row(*map(shown, row))
    console = Console()
    if console.is_terminal:
        console.print(table)
        return
    console.width = 10_000
    with console.capture() as captured:
        console.print(table)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))
