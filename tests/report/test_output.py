import errno
import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from report_samples import PROVED, QUERIES, REPORT, hostile_report

from verify.report.jsonform import from_json
from verify.report.output import MANIFEST, write_reports
from verify.report.record import Report

PAGES = {"verification.json", "verification.md", "index.html", "junit.xml", MANIFEST}
SMALL = Report((PROVED,))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def write_in_a_process(folder, setup="", **environment):
    script = f"""
import os, pathlib, sys
from report_samples import QUERIES, REPORT
from verify.report.output import write_reports
{setup}
write_reports(REPORT, QUERIES, pathlib.Path(sys.argv[1]))
"""
    environment |= {"PYTHONPATH": str(Path(__file__).parents[1])}
    command = [sys.executable, "-c", script, folder]
    return subprocess.run(command, env=os.environ | environment, check=False).returncode


@pytest.mark.parametrize("report", [REPORT, hostile_report()])
def test_every_file_follows_from_the_json_record(tmp_path, report):
    write_reports(report, QUERIES, tmp_path / "new" / "first")
    first = contents(tmp_path / "new" / "first")
    assert set(first) == PAGES | set(QUERIES)
    write_reports(from_json(json.loads(first["verification.json"])), QUERIES, tmp_path / "second")
    assert contents(tmp_path / "second") == first


def test_the_files_do_not_depend_on_the_hash_seed_or_locale(tmp_path):
    write_reports(REPORT, QUERIES, tmp_path / "here")
    assert write_in_a_process(tmp_path / "there", PYTHONHASHSEED="7", LC_ALL="C") == 0
    assert contents(tmp_path / "here") == contents(tmp_path / "there")


def test_a_full_disk_leaves_the_previous_report(tmp_path, monkeypatch):
    write_reports(SMALL, {"old/1.smt2": "old"}, tmp_path)
    before, room = contents(tmp_path), iter(range(4))

    def fill_up(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_up)
    with pytest.raises(OSError, match="No space"):
        write_reports(REPORT, QUERIES, tmp_path)
    assert contents(tmp_path) == before


def test_a_kill_leaves_the_previous_report(tmp_path):
    write_reports(SMALL, {"old/1.smt2": "old"}, tmp_path)
    before = contents(tmp_path)
    assert write_in_a_process(tmp_path, "os.fsync = lambda _: os._exit(9)") == 9
    assert before.items() <= contents(tmp_path).items()


def test_only_our_own_unchanged_queries_are_removed(tmp_path):
    write_reports(SMALL, {"o/gone/1.smt2": "a", "o/kept/edited.smt2": "b"}, tmp_path)
    (tmp_path / "o/kept/edited.smt2").write_text("mine now")
    (tmp_path / "o/kept/copy.smt2").write_text("a")
    write_reports(SMALL, {}, tmp_path)
    assert set(contents(tmp_path)) == PAGES | {"o/kept/edited.smt2", "o/kept/copy.smt2"}
    assert not (tmp_path / "o/gone").exists()


def test_a_forged_manifest_reaches_nothing_else(tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    (folder / "link").symlink_to(tmp_path)
    victims = [tmp_path / "a.smt2", folder / "notes.txt"]
    for victim in victims:
        victim.write_text("x")
    names = ["../a.smt2", str(victims[0]), "link/a.smt2", "notes.txt", "\0.smt2", "\ud800.smt2"]
    digest = hashlib.sha256(b"x").hexdigest()
    (folder / MANIFEST).write_text(json.dumps(dict.fromkeys(names, digest)))
    write_reports(SMALL, {}, folder)
    assert all(victim.exists() for victim in victims)


@pytest.mark.parametrize("damage", [b"[1]", b"{", b"\xff"])
def test_a_damaged_manifest_is_replaced(tmp_path, damage):
    (tmp_path / MANIFEST).write_bytes(damage)
    write_reports(SMALL, QUERIES, tmp_path)
    assert set(json.loads((tmp_path / MANIFEST).read_text())) == set(QUERIES)


@pytest.mark.parametrize(("name", "target"), [("obligations", "."), ("verification.md", "file")])
def test_nothing_is_written_through_a_link(tmp_path, name, target):
    for folder in ("out", "elsewhere"):
        (tmp_path / folder).mkdir()
    (tmp_path / "out" / name).symlink_to(tmp_path / "elsewhere" / target)
    with pytest.raises(OSError, match="a link is in the way"):
        write_reports(SMALL, QUERIES, tmp_path / "out")
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("name", ["../a.smt2", "a\\..\\b.smt2", "index.html"])
def test_a_query_stays_inside_the_folder(tmp_path, name):
    with pytest.raises(OSError, match="inside the output folder"):
        write_reports(SMALL, {name: ""}, tmp_path / "out")
    assert contents(tmp_path) == {}


@pytest.mark.parametrize("name", ["index.html", "junit.xml"])
def test_another_programs_file_is_not_replaced(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(OSError, match="verify did not write this file"):
        write_reports(SMALL, QUERIES, tmp_path)
    assert contents(tmp_path) == {name: b"mine"}


@pytest.mark.parametrize("name", ["verification.md", "verification.json", *QUERIES])
@pytest.mark.parametrize("text", ["# Verification report\n\nHow we check.\n", '{"format": 1}'])
def test_an_authors_own_file_is_not_replaced(tmp_path, name, text):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).write_text(text)
    with pytest.raises(OSError, match="did not write this file"):
        write_reports(REPORT, QUERIES, tmp_path)
    assert contents(tmp_path) == {name: text.encode()}


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("old", [REPORT, Report(), hostile_report()])
def test_our_reports_are_replaced_without_their_manifest(tmp_path, old, line_end):
    write_reports(old, {}, tmp_path)
    (tmp_path / MANIFEST).unlink()
    for path in tmp_path.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", line_end))
    write_reports(SMALL, {}, tmp_path)
    assert from_json(json.loads((tmp_path / "verification.json").read_text())) == SMALL
