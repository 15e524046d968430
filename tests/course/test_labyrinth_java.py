"""The given main program and the class design rules, on designs that are not the model's."""

import subprocess

import pytest
import yaml

from tests.support import ROOT, needs, write_files

pytestmark = needs("javac", "java")

FOLDER = ROOT / "cases/labyrinth"
QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
IMPORTS = "import java.io.*; import java.util.*;"

DESIGNS = {
    "right": """
        abstract class Rute { abstract char tilTegn(); void gaa() {} void finnUtvei() {} }
        class HvitRute extends Rute { char tilTegn() { return '.'; } }
        class SortRute extends Rute { char tilTegn() { return '#'; } }
        class Aapning extends HvitRute {}
        interface Liste<T> extends Iterable<T> {}
        class Labyrint {
            private Rute[][] ruter;
            private Labyrint() {}
            static Labyrint lesFraFil(File fil) throws FileNotFoundException {
                new Scanner(fil).close();
                return new Labyrint();
            }
            void settMinimalUtskrift() {}
            Liste<String> finnUtveiFra(int kol, int rad) {
                return (kol == rad ? List.<String>of() : List.of(kol + " " + rad, "b"))::iterator;
            }
            public String toString() { return ""; }
        }
        """,
    "wrong": """
        class Rute { char tilTegn() { return '.'; } void gaa() {} }
        class HvitRute extends Rute {}
        class Aapning extends Rute {}
        class Labyrint {
            char[][] ruter;
            static Labyrint lesFraFil(File fil) { System.exit(1); return null; }
        }
        """,
    "other": "class Labyrint { Labyrint lesFraFil(File fil) { return this; } }",
}


@pytest.fixture(scope="module")
def java(tmp_path_factory):
    """Each design is built in a package of its own, as a hand-in's may be."""
    folder = tmp_path_factory.mktemp("designs")
    sources = {"right/Oblig5.java": "package right;" + (FOLDER / "Oblig5.java").read_text()}
    for name, design in DESIGNS.items():
        harness = (FOLDER / "ClassDesign.java").read_text()
        sources[f"{name}/ClassDesign.java"] = f"package {name};{harness}"
        sources[f"{name}/Labyrint.java"] = f"package {name};{IMPORTS}{design}"
    write_files(folder, {**sources, "maze": ""})
    subprocess.run(
        ["javac", *(f"-J{flag}" for flag in QUICK_START), *sources], cwd=folder, check=True
    )

    def run(*args, stdin=""):
        command = ["java", *QUICK_START, "-cp", ".", *args]
        return subprocess.check_output(command, cwd=folder, input=stdin, text=True)

    return run


def test_the_given_main_program_takes_a_list_class_of_the_students_own(java):
    assert java("right.Oblig5", "maze", stdin="1 2\n3 3\n") == "1 2\nb\n\nIngen utveier.\n\n"


def test_a_right_design_meets_every_rule_of_the_group(java):
    groups = yaml.safe_load((FOLDER / "exercise.yaml").read_text())["groups"]
    for case in groups["class-design"]["cases"].values():
        assert java("right.ClassDesign", *case["args"]) == case["expect"]


@pytest.mark.parametrize(
    ("design", "rule", "says"),
    [
        ("wrong", "abstract", "Rute is not an abstract class."),
        ("wrong", "sign", "Rute does not declare abstract char tilTegn()."),
        ("wrong", "search", "Rute has no method finnUtvei."),
        ("wrong", "colours", "There is no top-level class SortRute"),
        ("wrong", "opening", "Aapning does not extend HvitRute."),
        ("wrong", "constructors", "Labyrint has a constructor that is not private."),
        ("wrong", "grid", "Labyrint has no field of the type Rute[][]."),
        ("wrong", "text", "Labyrint does not override toString()."),
        ("wrong", "missing-file", "lesFraFil ends the program when the file is missing."),
        ("other", "factory", "Labyrint has no static Labyrint lesFraFil(File)."),
    ],
)
def test_a_broken_rule_is_named(java, design, rule, says):
    assert java(f"{design}.ClassDesign", rule).startswith(says)
