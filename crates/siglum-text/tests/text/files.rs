use proptest::prelude::*;
use siglum_core::Kind;
use siglum_text::{Corpus, Folding, ReadSettings, Text};

use crate::{assert_refused, folder, read, read_all, seeded, tokens};

#[test]
fn a_byte_order_mark_tells_the_encoding_and_is_dropped() {
    let text = "λόγος\r\nword";
    let marked = format!("\u{FEFF}{text}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [marked.into_bytes(), little, big] {
        assert_eq!(read("t.TXT", bytes).content(), text);
    }
}

#[test]
fn what_is_not_text_is_refused_with_its_mend() {
    assert_refused("old.txt", b"one\r\ncaf\xE9", &["line 2", "`encoding`"]);
    assert_refused("unmarked.txt", b"w\0o\0r\0d\0", &["`encoding`"]);
    assert_refused("paper.DOC", "anything", &["Word", "export it as DOCX"]);
    assert_refused("renamed.txt", "%PDF-1.7", &["PDF"]);
    assert_refused("scan.txt", b"\x89PNG", &["a picture", "OCR"]);
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = folder(&[("huge.txt", b"")]);
    let path = folder.path().join("huge.txt");
    std::fs::File::options().write(true).open(&path).unwrap().set_len((1 << 30) + 1).unwrap();
    let refusal = Text::read(path, &ReadSettings::default()).unwrap_err();
    assert!(refusal.to_string().contains("more than the limit"));
}

#[test]
fn the_gutenberg_wrapper_is_left_out_and_offsets_still_index_the_file() {
    let file = "The licence\n\n*** START OF THE PROJECT GUTENBERG EBOOK A LONG\nTITLE ***\n\nProduced by A. Typist\n\n\
                Call me home.\n\nEnd of Project Gutenberg's Title\n*** END OF THE PROJECT GUTENBERG EBOOK ***\nMore licence";
    for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
        let file = file.replace('\n', line_end);
        let text = read("t.txt", &file);
        assert_eq!(
            tokens(&file[text.body()], Folding::Case),
            ["call", "me", "home"],
            "{line_end:?}"
        );
    }
}

#[test]
fn a_folder_skips_nothing_silently() {
    let files: [(&str, &[u8]); 6] = [
        ("b.txt", b"b"),
        ("sub/a.TXT", b"a"),
        (".DS_Store", b"\0"),
        (".git/x.txt", b"x"),
        ("Thumbs.db", b"\0"),
        ("scan.png", b"\0"),
    ];
    let folder = folder(&files);
    let corpus = Corpus::open([folder.path()], &ReadSettings::default()).unwrap();
    let found = siglum_text::inspect(&corpus).unwrap();
    assert_eq!(found.texts.iter().map(|text| &text.id).collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!(found.hidden_files.len(), 3);
    assert!(
        found.warnings[0].kind() == Kind::Skipped
            && found.warnings[0].to_string().contains("scan.png")
    );
}

#[test]
fn no_texts_and_shared_ids_are_errors() {
    assert!(read_all(".hidden", "x").unwrap_err().to_string().starts_with("no texts in"));
    assert!(Corpus::from_texts([]).unwrap_err().to_string().starts_with("no texts in"));
    let twice = Corpus::from_texts([Text::new("a", "x"), Text::new("a", "y")]);
    assert!(twice.unwrap_err().to_string().starts_with("two texts have the id"));
}

#[test]
fn empty_garbled_and_duplicate_texts_are_warned_of() {
    let prose = "Der Fuß« ist groß, »café« à la mode. ".repeat(20);
    let texts = [
        ("sound", prose.clone()),
        ("copy", prose.to_uppercase().replace("SS", "ß").replace(' ', "\r\n")),
        ("longer", format!("{prose} more")),
        ("empty", "* * *".to_owned()),
        ("mojibake", "the cafÃ© wasnâ€™t open ".repeat(30)),
        ("scan", "a #$%^ ~~|| ".repeat(110)),
    ];
    let corpus = Corpus::from_texts(texts.map(|(id, content)| Text::new(id, content))).unwrap();
    let warnings = corpus.warnings().unwrap();
    let found: Vec<_> =
        warnings.iter().map(|warning| (warning.kind(), warning.texts().join(" "))).collect();
    let expected =
        [(Kind::Empty, "empty"), (Kind::Garbled, "mojibake scan"), (Kind::Duplicate, "sound copy")];
    assert_eq!(found, expected.map(|(kind, texts)| (kind, texts.to_owned())));
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_file_gives_texts_or_an_error_that_names_it(
        extension in "txt|csv|tess|xml|jsonl|html|conllu|gz",
        contents in r#"(id,text\n|<body>|######OpenITI#\n|\*\*\* START OF THE PROJECT GUTENBERG )?(<l n="1">|</l>|</body>|<1>|<a 1|PageV1P1|### |&é;|\*\*\*|[é",\t\r\n {}a]){0,20}"#,
    ) {
        match read_all(&format!("input.{extension}"), contents) {
            Ok(texts) => prop_assert!(texts.iter().all(|text| text.units_or_sentences().iter().all(|unit| text.content().get(unit.span.clone()).is_some()))),
            Err(error) => prop_assert!(error.to_string().contains("input.")),
        }
    }
}
