use siglum_collate::{Apparatus, Cell, Collation};
use siglum_core::Result;

use crate::{collated, rows};

const AWKWARD: [(&str, &str); 3] = [
    ("1 <a>", " \"Arma\" virumque\r\ncano, <Troiae> & qui\u{C} primus\\ 100% "),
    ("B's", "Arma virumque cano Troiae qui =primus"),
    ("C", "Arma cano {Troiae} quis primus_"),
];

fn read(name: &str, contents: impl AsRef<[u8]>) -> Result<Option<Collation>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), contents).unwrap();
    Collation::read(folder.path().join(name), &Default::default(), &Default::default())
}

fn written(write: impl Fn(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn each_witness_comes_back_exactly_from_tei_and_from_collatex() {
    let table = collated(&AWKWARD);
    for (name, file) in [
        ("a.xml", written(|out| table.write_tei(out))),
        ("a.json", written(|out| table.write_collatex(out))),
    ] {
        let again = read(name, file).unwrap().unwrap();
        assert_eq!(
            Vec::from_iter((0..3).map(|at| (again.sigla()[at], again.content(at)))),
            AWKWARD
        );
        assert_eq!(rows(&again), rows(&table));
    }
}

#[test]
fn a_corrected_table_stays_as_it_is() {
    for file in [
        "A,B,C\narma,,arma\n,arma,\ncano,#LACUNA#,'-cano\n",
        "My table;;\r\n\r\nA;B;C\r\narma;;arma\r\n;arma;\r\n;;\r\ncano;#lacuna#;-cano\r\n",
    ] {
        let table = read("a.CSV", file).unwrap().unwrap();
        assert_eq!(rows(&table), ["arma||arma", "|arma|", "cano|#LACUNA#|-cano"]);
        assert_eq!((table.cell(0, 1), table.cell(2, 1)), (Cell::Absent, Cell::Lacuna));
    }
    assert_eq!(
        rows(&read("a.tsv", "A\tB\n\"ait\tait\nille\"\tille ego").unwrap().unwrap()),
        ["\"ait|ait", "ille\"|ille ego"]
    );
    assert!(read("a.csv", "id,text\n1,a").unwrap().is_none());
    let message = read("a.csv", "A,B\na,b\na,b,c").unwrap_err().to_string();
    assert!(message.contains("a.csv") && message.contains("line 3"), "{message}");
}

#[test]
fn collatexs_input_and_its_python_table_are_read() {
    let input = r#"{"witnesses": [{"id": "A", "content": "a black cat"}, {"id": "B", "tokens": [{"t": "a"}, {"t": "kitten", "n": "cat"}]}]}"#;
    let table = read("a.json", input).unwrap().unwrap();
    assert_eq!(rows(&table), ["a|a", "black|", "cat|kitten"]);
    assert_eq!(Apparatus::new(&table, Some("A"), false).unwrap().to_string(), "2 black] om. B\n");
    let output = r#"{"witnesses": ["A", "B"], "table": [[[{"t": "a "}], [{"t": "cat"}]], [[{"t": "a"}], null]]}"#;
    assert_eq!(rows(&read("a.json", output).unwrap().unwrap()), ["a|a", "cat|"]);
}

#[test]
fn an_editions_apparatus_gives_its_witnesses() {
    let file = "<TEI><teiHeader><listWit><witness xml:id='A'/><listWit xml:id='x'><witness xml:id='B'/><witness xml:id='C'/></listWit></listWit></teiHeader>
        <text><body><l>arma <app><lem>virum<app><lem>que</lem><rdg wit='#C'/></app></lem><rdg wit='#A'>deos</rdg></app><note>x</note></l><l>cano \
        <app><rdg wit='#x'>nunc</rdg><rdg wit='#A'><witEnd/></rdg></app> ego</l></body></text></TEI>";
    let table = read("a.xml", file).unwrap().unwrap();
    let words = |at| table.content(at).split_whitespace().collect::<Vec<_>>().join(" ");
    assert_eq!(
        [0, 1, 2].map(words),
        ["arma deos cano", "arma virumque cano nunc ego", "arma virum cano nunc ego"]
    );
}

#[test]
fn words_and_sigla_stay_text_in_latex_dot_and_nexus() {
    let table = collated(&AWKWARD);
    let latex = Apparatus::new(&table, Some("1 <a>"), false).unwrap().reledmac();
    assert!(
        latex.contains(r"primus\textbackslash{}")
            && latex.contains(r"\edtext{100\%}{\lemma{100}\Afootnote{\emph{om.} B's C}}"),
        "{latex}"
    );
    assert!(written(|out| table.write_graph(out)).contains("[label=\"1 <a>, B's\"]"));
    let nexus = written(|out| table.write_nexus(out));
    assert!(
        nexus.contains("NTAX=3 NCHAR=3;") && nexus.contains("\n'B''s' 000\nC 110\n"),
        "{nexus}"
    );
}
