import csv
import io
import shutil
import subprocess
import zipfile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import Workbook, load_workbook

from dragons.catalog import limits, snapshot
from dragons.catalog.models import HeroClass, Item, Monster, Move, Region
from dragons.catalog.tables import TABLES
from dragons.workshop.sheets import exporting, gathering, importing, reading
from dragons.workshop.sheets.sheet import Rejected
from tests.hosting.hosts import Host

pytestmark = pytest.mark.django_db


def sheets(files):
    encoded = ((n, c.encode() if isinstance(c, str) else c) for n, c in files.items())
    return gathering.read_all((name, io.BytesIO(content)) for name, content in encoded)


def load(**tables):
    return importing.apply(sheets({f"{name}.csv": text for name, text in tables.items()})).changes


def refusal(files):
    with pytest.raises(Rejected) as caught:
        importing.apply(sheets(files))
    return str(caught.value)


def workbook(*rows, title="moves", dress=None):
    book = Workbook()
    book.active.title = title
    for row in rows:
        book.active.append(row)
    if dress:
        dress(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def command(*arguments):
    call_command("catalog", *map(str, arguments), stdout=(out := io.StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("options", [[], ["--xlsx"]])
def test_an_export_imported_again_changes_nothing(tmp_path, options):
    command("export", tmp_path, *options)
    rows = sum(table.model.objects.count() for table in TABLES.values())
    assert command("import", tmp_path) == f"0 new, 0 changed, {rows:,} unchanged.\n"


def test_an_edited_export_reaches_the_game_unless_it_is_a_dry_run(tmp_path):
    command("export", tmp_path, "--table", "moves")
    path = tmp_path / "moves.csv"
    path.write_text(path.read_text().replace("byte,0,strike,melee,4,", "byte,0,strike,melee,9,"))
    assert "moves, byte: power: 4 -> 9" in command("import", path, "--dry-run")
    byte = Move.objects.get(name="byte")
    assert byte.power == 4
    command("import", path)
    assert snapshot.current().moves[byte.pk].power == 9


def test_the_command_names_a_path_that_is_missing_or_holds_nothing(tmp_path):
    with pytest.raises(CommandError, match=r"moves\.csv: No such file"):
        command("import", tmp_path / "moves.csv")
    with pytest.raises(CommandError, match="no CSV or XLSX file"):
        command("import", tmp_path)


def test_a_missing_column_keeps_an_old_value_and_gives_a_new_row_the_default():
    load(moves="name,power\nSWORD OF DEATH,61\nnibble,3\n")
    moves = Move.objects.filter(name__in=["sword of death", "nibble"])
    assert list(moves.values_list("power", "accuracy")) == [(3, 100), (61, 70)]


def test_a_name_matches_after_a_spreadsheet_has_curled_its_apostrophe():
    load(moves="name,power\ncat's paw,3\n")
    [change] = load(moves="name,power\ncat’s paw,4\n")
    assert (change.new, change.row.name) == (False, "cat's paw")


def test_a_list_keeps_its_order_and_may_name_a_row_of_the_same_import():
    load(monsters="name,moves\nDrogon,nibble; byte\n", moves="name,power\nnibble,3\n")
    drogon = snapshot.current().monsters[Monster.objects.get(name="Drogon").pk]
    assert [move.name for move in drogon.moves] == ["nibble", "byte"]


def test_one_fault_stops_the_whole_import_and_every_fault_is_located():
    before = snapshot.read()
    assert refusal(
        {
            "moves.csv": "name,power,accuracy\nnibble,3,90\n\nbyte,lots,250\n",
            "monsters.csv": "name,moves\nDrogon,nibble; chomp\n",
        }
    ).splitlines() == [
        "moves.csv, row 4, column power: “lots” is not a number. "
        "Write digits alone, such as 40 or 0.5.",
        "moves.csv, row 4, column accuracy: Ensure this value is less than or equal to 100.",
        "monsters.csv, row 2, column moves: There is no move named “chomp”.",
    ]
    assert snapshot.read() == snapshot.current() == before


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffname,weight,price\r\nÉpée,2.5,1200\r\n",
        "name;weight;price\rÉpée;2,5;1\u00a0200\r;;\r",
        "sep=;\nName ;Weight ;Price \n E\u0301pe\u0301e ;2.50;1200.0",
        "price\tweight\tname\n1.2E+03\t2.5\tÉpée\n\n",
        'My items\n\n,"name", "weight", "price",notes,\n,"Épée", "2.5", "1200",mine,\n',
    ],
)
def test_a_file_as_a_spreadsheet_saves_it_loads_like_a_clean_one(text):
    Item.objects.create(name="Épée", type="helmet", price=1, art=Item.objects.first().art)
    importing.apply(sheets({"Items (2).CSV": text}))
    assert Item.objects.values_list("weight", "price").get(name="Épée") == (2.5, 1200)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("moves.csv", "", "The file is empty"),
        ("moves.csv", "move,power\nbyte,5", "no row of headings"),
        ("moves.csv", "name,power\nbyte,1.000", "row 2, column power: “1.000” can be read in two"),
        ("moves.csv", "name,power\nbyte,4.5", "not a whole number"),
        ("monsters.csv", "name,might\nDrogon,NaN", "not a number"),
        ("moves.csv", "name,area\nbyte,maybe", "column area: Write yes or no"),
        ("moves.csv", "name,kind\nbyte,acid", "not one of: melee, ranged"),
        ("moves.csv", "name,acuracy\nbyte,5", "Did you mean “accuracy”"),
        ("moves.csv", "name,power,Power\nbyte,5,6", "Two columns"),
        ("moves.csv", "name,power\nbyte,5\nByte,6", "row 3, column name: Row 2 of moves.csv"),
        ("moves.csv", "name,power,accuracy\nbyte,61", "row 2, column accuracy: The row ends"),
        ("moves.csv", "name" + "," * 100 + "power", "limit of 100 columns"),
        ("pacing.csv", "name,retired\nStandard,1", "row 2, column retired: The game needs"),
        ("moves.csv", "name,status\nshield wall,burn", "row 2, column status: The move"),
        ("moves.csv", "name,power\nbyte,4,5", "beyond the last heading"),
        ("moves.csv", 'name,power\n"byte,5\nnibble,3', "quotation mark"),
        ("moves.csv", "name,power\nbyte,5\nTotal,5", "row of totals"),
        ("moves.csv", "name,power\n,5", "row 2, column name: This column needs a value"),
        ("moves.csv", "name\nnibble", "row 2, column power: This column needs a value"),
        ("moves.csv", "name,power\nnib\x1bble,5", "control character"),
        ("moves.csv", "name,power\nnib;ble,5", "separates names"),
        ("moves.csv", "name,power\népée,5".encode("cp1252"), "row 2: This is not UTF-8"),
        ("kits.csv", "name,class,hp,speed\nSpare,Warrior,1,1", "is for this class already"),
        ("monsters.csv", "name,art\nDrogon,teapot", "row 2, column art: The monster “Drogon”"),
        ("mine.csv", "name,hp\nDrogon,5", "one of: classes, kits, monsters"),
        ("moves.ods", "", "Save this as"),
        ("moves.xlsx", "name,power", "not really .xlsx"),
        ("moves.xlsx", workbook(["name"], ["#REF!"]), "row 2, column A: The cell holds the error"),
        ("moves.xlsx", workbook(["name", "power"], ["byte", "=2+2"]), "“=2+2” is not a number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_trusted_is_refused_with_the_cause(name, content, reason):
    assert reason in refusal({name: content})


def test_a_flaw_in_another_table_is_blamed_on_the_row_that_caused_it():
    text = "name,retired\nbyte,no\nsword attack,yes\nsword of death,yes\n"
    assert "row 3, column retired: The class “Warrior” needs an" in refusal({"moves.csv": text})


def test_a_workbook_may_have_notes_percent_cells_and_no_telling_name():
    def dress(book):
        book.active["B2"].number_format = "0%"
        book.create_sheet("Notes", 0).append(["Mind the byte"])

    content = workbook(["name", "accuracy"], ["sword of death", 1], title="Sheet1", dress=dress)
    importing.apply(sheets({"Book1.xlsx": content}))
    assert Move.objects.get(name="sword of death").accuracy == 100


@pytest.mark.parametrize("text", ["=1+1", "+2 to hit", "-", "@SUM(A1)", "'=1", "'tis", "#N/A"])
def test_text_that_looks_like_a_formula_stays_text_and_comes_back_unchanged(text):
    HeroClass.objects.update(blurb=text)
    data = exporting.grids(exporting.chosen([TABLES["classes"]]))
    files = {
        "classes.csv": exporting.as_csv(data["classes"]),
        "classes.xlsx": exporting.as_xlsx(data),
    }
    assert next(csv.DictReader(io.StringIO(files["classes.csv"].decode())))["blurb"][0] in "'#"
    cell = load_workbook(io.BytesIO(files["classes.xlsx"])).active["C2"]
    assert (cell.value, cell.data_type) == (text, "s")
    for name, content in files.items():
        assert importing.apply(sheets({name: content})).changes == []


def test_a_file_over_a_limit_is_refused_before_the_database_is_asked(django_assert_num_queries):
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(reading.MAX_UNPACKED + 1))
    with django_assert_num_queries(0):
        assert "over the limit" in refusal({"moves.csv": bytes(reading.MAX_BYTES + 1)})
        assert "over the limit" in refusal({"moves.csv": "name\n" + "a\n" * (reading.MAX_ROWS + 1)})
        assert "unpacks to more than" in refusal({"moves.xlsx": bomb.getvalue()})


def test_an_import_writes_in_batches_and_not_row_by_row():
    def queries(prefix, count):
        rows = (f"{prefix}{n},dragon,9,9,byte\n" for n in range(count))
        with CaptureQueriesContext(connection) as captured:
            assert len(load(monsters="name,art,hp,speed,moves\n" + "".join(rows))) == count
        return len(captured)

    snapshot.current()
    assert queries("few", 2) == queries("many", 30)


def test_a_column_with_no_heading_is_noted_if_it_holds_anything():
    files = {"moves.csv": "name,,power,\nbyte,7,5,", "moves.xlsx": workbook(["name"], ["byte", 7])}
    assert [sheet.ignored for sheet in sheets(files)] == [("B (which has no heading)",)] * 2


def test_empty_formatted_cells_count_for_nothing_and_filled_ones_have_a_limit():
    def padded(cell):
        plain = zipfile.ZipFile(io.BytesIO(workbook(["name", "power"], ["byte", 9])))
        row = b'<row r="%d">' + cell * 1000 + b"</row>"
        rows = b"".join(row % number for number in range(3, 400)) + b"</sheetData>"
        with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name in plain.namelist():
                archive.writestr(name, plain.read(name).replace(b"</sheetData>", rows))
        return {"moves.xlsx": file.getvalue()}

    [sheet] = sheets(padded(b'<c r="ZZ3" s="0"/>'))
    assert sheet.rows == {2: {"name": "byte", "power": "9"}}
    assert "filled cells unpack to more" in refusal(padded(b'<c r="A3"><v>1</v></c>'))


def test_too_many_changes_at_once_and_too_large_a_catalog_are_refused():
    def moves(count):
        return {"moves.csv": "name,power\n" + "".join(f"m{n},1\n" for n in range(count))}

    assert "Import at most 500 at a time" in refusal(moves(limits.MAX_CHANGED + 1))
    assert "holds at most 2,000 rows" in refusal(moves(limits.MAX_ROWS))
    long = f'name,monsters\n"{Region.objects.first()}",' + "Drogon;" * limits.MAX_ENTRIES
    assert "at most 3,000 entries" in (refused := refusal({"regions.csv": long}))
    assert "can list at most 50" in refused


def test_a_plan_is_not_saved_over_an_edit_made_since():
    plan = importing.checked(sheets({"moves.csv": "name,power\nbyte,8"}))
    load(moves="name,accuracy\nbyte,50")
    assert not plan.save()
    assert Move.objects.values_list("power", "accuracy").get(name="byte") == (4, 50)


def test_new_rows_may_name_each_other():
    load(
        moves="name,power\nnibble,3",
        items="name,art,type,price,teaches\nScroll of Nibble,scroll,scroll,5,nibble",
    )
    assert Item.objects.get(name="Scroll of Nibble").teaches == Move.objects.get(name="nibble")


@pytest.mark.slow
def test_a_name_that_the_console_cannot_show_is_imported_all_the_same(tmp_path):
    (path := tmp_path / "moves.csv").write_text("name,power\nZoë,3", "utf-8")
    printed = Host(tmp_path, PYTHONIOENCODING="ascii").run("catalog", "import", path)
    assert "moves, Zo\\xeb: new" in printed


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="Install LibreOffice Calc to run this.")
def test_a_workbook_and_a_csv_saved_by_libreoffice_import_rightly(tmp_path):
    def saved_as(kind, path):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        convert = ["--headless", "--convert-to", kind, "--outdir", tmp_path / "saved", path]
        subprocess.run(["soffice", profile, *convert], check=True, timeout=120)
        return tmp_path / "saved" / path.with_suffix(f".{kind.partition(':')[0]}").name

    HeroClass.objects.update(blurb='=Zoë, "the bold"')
    command("export", tmp_path, "--xlsx")
    book = load_workbook(path := tmp_path / "catalog.xlsx")
    cells = {row[0].value: row for row in book["moves"].rows}
    column = {cell.value: at for at, cell in enumerate(cells["name"])}
    cells["byte"][column["power"]].value = "=2*6"
    accuracy = cells["byte"][column["accuracy"]]
    accuracy.value, accuracy.number_format = 0.85, "0%"
    book["moves"].append(['Zoë’s "nip", twice', *(cell.value for cell in cells["gnaw"][1:])])
    book.move_sheet("moves", -book.sheetnames.index("moves"))
    book.save(path)
    # The second is the first sheet as shown, with semicolons, in UTF-8.
    for kind in ("xlsx", "csv:Text - txt - csv (StarCalc):59,34,76"):
        assert command("import", saved_as(kind, path), "--dry-run").splitlines()[:-1] == [
            "moves, byte: power: 4 -> 12, accuracy: 100 -> 85",
            'moves, Zoë’s "nip", twice: new',
        ]
