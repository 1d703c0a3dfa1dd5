"""The ICD's tree, and building a coder's tables from CDC's files."""

import pytest
from helpers import ROOT, python

from hf_capsule.codes.icd import code_system
from hf_capsule.codes.tables import Wording
from hf_capsule.evaluation.coding import in_gold_terms
from hf_capsule.model.code_table import CODES_FILE, TERMS_FILE, CodeTable


def test_icd10_knows_its_billable_codes_and_their_seventh_characters():
    system = code_system("icd10")
    assert len(set(system.billable())) == 74_719
    assert len({system.title(f"S72.001{ending}") for ending in "ADS"}) == 3
    codes = ["W19.XXXA", "I10", "S72.001", "I50", "S06.0X7D"]
    assert list(map(system.is_billable, codes)) == [True, True, False, False, False]
    assert (system.level(["I10", "I50"]), system.level(["I50.9"])) == ("category", "billable")


def test_the_edition_rule_lets_one_code_match_a_gold_code_that_was_split():
    given = ["R05.9", "R05.3", "I50.21", "M54.50"]
    found = in_gold_terms(code_system("icd10"), given, ["R05", "I50.9", "M54.5", "M54.50"])
    assert found == ["R05", "R05.3", "I50.21", "M54.50"]


TABULAR = """<ICD10CM.tabular><version>2031</version><chapter><section>
<diag><name>J45</name><desc>Asthma</desc><excludes1><note>wheezing NOS (R06.2)</note></excludes1>
  <diag><name>J45.2</name><desc>Mild asthma</desc></diag>
  <diag><name>J45.9</name><desc>Asthma, unspecified</desc></diag></diag>
<diag><name>C50</name><desc>Malignant neoplasm of breast</desc></diag>
<diag><name>T39</name><desc>Poisoning by analgesics</desc>
  <sevenChrDef><extension char="A">initial encounter</extension></sevenChrDef></diag>
<diag><name>W19</name><desc>Unspecified fall</desc></diag>
<diag><name>Z80</name><desc>Family history of cancer</desc>
  <inclusionTerm><note>Conditions classifiable to C50.-</note></inclusionTerm></diag>
</section></chapter></ICD10CM.tabular>"""
INDEXES = {
    "index": """<mainTerm><title>Asthma, asthmatic<nemod>(bronchial)</nemod></title>
        <code>J45.-</code>
        <term level="1"><title>intermittent</title><code>J45.2</code></term></mainTerm>
        <mainTerm><title>Phthisic</title><see>Asthma</see></mainTerm>""",
    "neoplasm": """<mainTerm><title>Neoplasm</title><cell col="2">C80.1</cell>
        <term level="1"><title>breast</title><cell col="2">C50.-</cell></term></mainTerm>""",
    "drug": """<mainTerm><title>Aspirin</title><cell col="2">T39.011</cell></mainTerm>""",
    "eindex": """<mainTerm><title>Tumble</title><code>W19</code></mainTerm>""",
}


@pytest.fixture
def year(tmp_path):
    """A synthetic year of five categories."""
    (tmp_path / "icd10cm-tabular-2031.xml").write_text(TABULAR)
    for name, entries in INDEXES.items():
        text = f"<ICD10CM.index><letter><title>A</title>{entries}</letter></ICD10CM.index>"
        (tmp_path / f"icd10cm-{name}-2031.xml").write_text(text)
    return tmp_path


def test_one_command_builds_the_tables_for_a_new_year(year):
    (year / "counts.csv").write_text("Code;ward;clinic\nj452;1;2\n")
    options = ["--source", year, "--counts", year / "counts.csv", "--output", year / "tables"]
    python(ROOT / "dataset_scripts/icd10cm.py", *options)
    table = CodeTable.unpack((year / "tables" / CODES_FILE).read_bytes())
    assert (table.system.edition, table.uses["J45"]) == ("FY2031", 3)
    assert "T39.XXXA" in table.system.billable()
    assert (table.excluded_by("J45.2"), table.history["family"]) == (["R06.2"], {"Z80": ["C50"]})
    wording = Wording.unpack((year / "tables" / TERMS_FILE).read_bytes())
    terms = {term.text: term.code for term in wording.terms}
    due = {"bronchial asthma": "J45.9", "intermittent asthma": "J45.2", "phthisic": "J45.9"}
    due |= {"breast cancer": "C50", "aspirin overdose": "T39", "tumble": "W19"}
    assert due.items() <= terms.items()
    assert wording.drugs == ["aspirin"]


def test_a_missing_part_of_the_index_is_named(year):
    (year / "icd10cm-drug-2031.xml").unlink()
    options = ["--source", year, "--output", year / "tables"]
    assert "drugs" in python(ROOT / "dataset_scripts/icd10cm.py", *options, check=False).stderr
