//! Conditions on the metadata.

use siglum_search::Index;
use siglum_text::Text;

use super::{add, library, sources};

#[test]
fn conditions_choose_the_sources() {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), &library());
    let only = |conditions: &[&str]| {
        sources(&Index::open(folder.path()).unwrap().only(conditions).unwrap())
            .concat()
            .replace("log", "")
    };
    assert_eq!(only(&["port = åbo"]), "024");
    assert_eq!(only(&["PORT!=Åbo", "date<=1853"]), "13");
    assert_eq!(only(&["date>1853"]), "45");
    assert_eq!(only(&["port=h*", "id!=*3"]), "15");
    assert_eq!(only(&["date>=2 June 1853"]), "45");
    assert_eq!(only(&["date=1851", "id!=log2", "date=1852", "date==1855"]), "15");
}

#[test]
fn a_condition_that_cannot_be_meant_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    add(folder.path(), &library());
    let fault = |conditions: &[&str]| {
        Index::open(folder.path()).unwrap().only(conditions).unwrap_err().to_string()
    };
    assert_eq!(fault(&["Hull"]), "\"Hull\" is no condition; write it as author=Ovid or date<=1850");
    assert!(fault(&["town=Hull"]).ends_with("choose from date, id, port"));
    assert!(
        fault(&["port=Hull", "port=Abo"])
            .ends_with("fits no text; the field has values such as Hull, Åbo")
    );
    assert!(fault(&["port<Hull"]).contains("no number or date"));
    assert!(fault(&["port=Hull", "id=log0"]).ends_with("leave out one of the conditions"));
}

#[test]
fn texts_that_cannot_be_tested_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let vague = Text::new("vague", "words").with_metadata("date", "antiquity");
    let index =
        add(folder.path(), &[library(), vec![vague, Text::new("undated", "words")]].concat());
    let index = index.only(&["date>19 BC"]).unwrap();
    assert_eq!(index.list().unwrap().len(), 6);
    assert_eq!(index.warnings()[0].texts(), ["undated", "vague"]);
}
