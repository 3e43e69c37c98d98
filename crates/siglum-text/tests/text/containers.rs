//! Encodings, gzip, JSON and web pages.

use std::io::Read;

use flate2::Compression;
use flate2::bufread::GzEncoder;
use serde_json::json;
use siglum_text::{Corpus, ReadSettings};

use crate::{assert_refused, folder, ids, inspected, open, read, read_all, units, warnings};

fn gzip(contents: &str) -> Vec<u8> {
    let mut packed = Vec::new();
    GzEncoder::new(contents.as_bytes(), Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

#[test]
fn gzip_is_unpacked_and_other_archives_are_named() {
    let text = read("Lee_a.tsv.gz", gzip("id\ttext\n1\tGo\n"));
    assert_eq!((text.id(), units(&text)), ("Lee_a", vec![("1", "Go")]));
    assert_refused("cut.txt.gz", &gzip("Some words")[..15], &["damaged gzip"]);
    assert_refused("packed.txt", b"\xFD7zXZ\0\0", &["xz", "unpacked"]);
}

#[test]
fn a_folder_of_sparks_parts_holds_records() {
    let packed = gzip(r#"{"id":"b","text":"two"}"#);
    let folder = folder(&[
        ("part-00000", br#"{"id":"a","text":"one"} {"id":"null"}"#),
        ("part-00001-c000.json.gz", &packed),
        ("part-00002-c000.json", b""),
        ("_SUCCESS", b""),
        (".part-00000.crc", b"\0"),
    ]);
    assert_eq!(ids(&open(&folder, json!({})).load().unwrap()), ["a", "b"]);
}

#[test]
fn records_may_be_listed_and_may_have_null_texts_and_nested_locs() {
    let locs =
        json!([{"loc": "1", "start": 0, "length": 5}, {"loc": "1.2", "start": 2, "length": 1}]);
    let records = json!([{"id": "a", "text": "a b c", "label": "Jay ", "locs": locs}, {"id": "b", "text": null}]);
    let file = serde_json::to_string_pretty(&records).unwrap();
    let texts = read_all("t.json", &file).unwrap();
    assert_eq!((ids(&texts), texts[0].label()), (vec!["a"], Some("Jay")));
    assert_eq!(units(&texts[0]), [("1", "a "), ("1.2", "b"), ("1", " c")]);
    assert_eq!(texts[0].locs(2..3), ["1", "1.2"]);
    assert!(warnings(&inspected("t.json", file, json!({}))).contains("no text"));
    assert_refused("t.json", "{\n\"status\": 1\n}", &["is valid", "\"text\""]);
}

#[test]
fn each_file_is_read_in_its_own_encoding() {
    let folder = folder(&[
        ("declared.xml", b"<?xml version='1.0' encoding='ISO-8859-7'?><body>\xEB</body>"),
        ("listed.txt", b"\xEB"),
        ("modern.txt", "ë".as_bytes()),
        ("other.txt", b"\xEB"),
        ("m.csv", b"id,encoding\nlisted,windows-1251\nmodern,\ndeclared,\nother,\n"),
    ]);
    let corpus =
        open(&folder, json!({"encoding": "latin1", "metadata": folder.path().join("m.csv")}));
    assert_eq!(corpus.map(|text| text.content().to_owned()).unwrap(), ["λ", "л", "ë", "ë"]);
}

#[test]
fn bad_settings_are_refused_before_any_file_is_opened() {
    for settings in [
        json!({"encoding": "klingon"}),
        json!({"keep": ["<stage>"]}),
        json!({"split": ""}),
        json!({"label_from": "folder:0"}),
    ] {
        let settings: ReadSettings = serde_json::from_value(settings).unwrap();
        let message = settings.validate().unwrap_err().to_string();
        assert_eq!(Corpus::open(["missing"], &settings).unwrap_err().to_string(), message);
    }
}

#[test]
fn entities_in_plain_text_are_warned_of() {
    assert!(warnings(&inspected("t.txt", "Le p&egrave;re", json!({}))).contains("entities"));
    assert_eq!(warnings(&inspected("t.txt", "Smith &c; R&D; you & me", json!({}))), "");
}

#[cfg(feature = "html")]
#[test]
fn a_web_page_gives_the_text_that_it_shows() {
    let page = b"<meta charset=windows-1252><title>The Mill</title><meta name=author content='Ann Lee'>\
        <style>p{}</style><script>if (a<b) x('<p>')</script><script src='x'/><nav><p>Home</nav>\
        <h1>One</h1><p class=aside>Skip<p><b>T</b>he caf\xE9<span class=pagenum>7</span> &amp;\n mill<br>turns<td>a<td>b";
    let text = read("t.html", page);
    assert_eq!(text.content(), "One\n\nSkip\n\nThe café & mill\nturns\n\na\n\nb");
    assert_eq!((text.label(), text.metadata("title")), (Some("Ann Lee"), Some("The Mill")));
    let less = crate::read_with("t.html", page, json!({"drop": ["head", "aside"]}));
    assert!(less[0].content().starts_with("The café"));
    assert_eq!(read("t.html", "<div>".repeat(100_000) + "<nav>menu</nav>deep").content(), "deep");
}
