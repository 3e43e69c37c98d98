//! Tables with a text in each row.

use serde_json::json;
use siglum_text::Text;

use crate::{
    assert_refused, cited_units, fixture, ids, inspected, read, read_all, read_with, warnings,
};

fn labels(texts: &[Text]) -> Vec<Option<&str>> {
    texts.iter().map(Text::label).collect()
}

#[test]
fn a_column_of_documents_or_of_several_authors_makes_each_row_a_text() {
    for file in [
        "\"\",\"doc_id\",\"author\",\"year\",\"text\"\n\"1\",\"a\",\"Ann\",1851,\"one\ntwo\"\n\"2\",\"b\",NA,NA,\"three\"\n\"3\",\"c\",\"Ben\",1853,\"four\"\n",
        "My corpus\r\n\r\nID;Text;Author;Year\r\na;\"one\r\ntwo\";Ann;1851\r\nb;three;;\r\n;;;\r\nc;four;Ben;1853\r\n",
    ] {
        let texts = read_all("t.csv", file).unwrap();
        assert_eq!(
            (ids(&texts), labels(&texts)),
            (vec!["a", "b", "c"], vec![Some("Ann"), None, Some("Ben")])
        );
        assert_eq!(
            (texts[0].content(), texts[0].metadata("year"), texts[1].metadata("year")),
            ("one\ntwo", Some("1851"), None)
        );
    }
    assert_eq!(
        ids(&read_all("t.tsv", "author\ttext\nAnn\tone\nBen\ttwo").unwrap()),
        ["t:1", "t:2"]
    );
}

#[test]
fn a_workbook_reads_as_its_table_does() {
    let texts = read_all("t.xlsx", fixture("documents.xlsx")).unwrap();
    assert_eq!(labels(&texts), [Some("Ann"), Some("Ann"), Some("Ben")]);
    assert_eq!((texts[2].id(), texts[2].metadata("year")), ("b1", Some("1853")));
}

#[test]
fn one_authors_rows_are_units_unless_the_option_says_otherwise() {
    let verses = "id,author,text\n1,Ann,a\n2,Ann,b";
    assert_eq!(cited_units(&read("t.csv", verses)), "1=a|2=b");
    assert_eq!(ids(&read_with("t.csv", verses, json!({"rows": "texts"}))), ["1", "2"]);
    let speeches = "id,author,text\n1,Ann,a\n2,Ben,b";
    assert_eq!(cited_units(&read_with("t.csv", speeches, json!({"rows": "units"}))[0]), "1=a|2=b");
    assert_refused("t.csv", "year,text\n1851,a", &["rows"]);
}

#[test]
fn rows_of_one_document_are_its_units_and_none_is_lost_unsaid() {
    let texts =
        read_all("t.csv", "doc_id,page,year,text\na,1,1851,x\nb,1,1852,y\na,2,1851,z").unwrap();
    assert_eq!(
        (&*cited_units(&texts[0]), json!(texts[0].all_metadata())),
        ("1=x|2=z", json!({"year": "1851"}))
    );
    assert_refused("t.csv", "doc_id,author,text\na,Ann,x\na,Ben,y", &["line 3", "also on line 2"]);
    assert!(warnings(&inspected("t.csv", "doc_id,text\na,x\nb,", json!({}))).contains("(line 3)"));
}
