//! A file that cannot be opened says why.

use std::collections::BTreeMap;

use siglum_store::{Format, StoreError, write};

fn load(json: &str) -> Result<BTreeMap<String, serde_json::Value>, StoreError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.json");
    write(&path, json).unwrap();
    Format::new("model", 1).load(&path)
}

#[test]
fn a_newer_version_is_refused_before_its_fields_are_read() {
    let error = load(r#"{"format":"model","version":2}"#).unwrap_err();
    assert!(matches!(error, StoreError::Newer { found: 2, supported: 1, .. }));
}

#[test]
fn another_format_is_named() {
    let error = load(r#"{"format":"cache","version":1}"#).unwrap_err();
    assert!(matches!(error, StoreError::OtherFormat { found, .. } if found == "cache"));
}

#[test]
fn a_cut_file_names_itself_and_the_place() {
    let message = load(r#"{"format":"model","ver"#).unwrap_err().to_string();
    assert!(message.contains("model.json") && message.contains("line 1"), "{message}");
}

#[test]
fn writing_into_a_missing_folder_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let error = write(folder.path().join("absent/out.txt"), "x").unwrap_err();
    assert!(matches!(error, StoreError::Write { .. }));
}
