//! Damaged files and bombs give an error, and never a panic.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzEncoder;
use flate2::write::ZlibEncoder;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;

use crate::{assert_refused, bibles, documents, fixture, folder, open, pdf, read, scans, seeded};

#[test]
fn a_file_that_is_cut_off_is_refused() {
    for name in [
        "libreoffice.docx",
        "libreoffice.odt",
        "libreoffice.pdf",
        "pandoc.epub",
        "documents.xlsx",
        "tesseract.hocr",
    ] {
        let whole = fixture(name);
        assert_refused(name, &whole[..whole.len() / 2], &["damaged"]);
    }
    assert_refused("a.pdf", "", &["damaged PDF"]);
    assert_refused("a.docx", "plain words", &["damaged DOCX"]);
}

#[test]
fn a_page_that_is_altered_is_refused() {
    let mut file = fixture("libreoffice.pdf");
    let stream = file.windows(7).position(|bytes| bytes == b"stream\n").unwrap();
    file[stream + 200] ^= 0x10;
    assert_refused("a.pdf", file, &["damaged PDF", "page 1"]);
}

#[test]
fn a_zip_is_held_to_the_limit_and_to_what_it_declares() {
    let declaring = |size: u32| {
        let mut file = documents::docx(&"<w:p/>".repeat(1000));
        let entry = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        file[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        file
    };
    assert_refused("a.docx", declaring(3 << 30), &["unpacks to more than the limit"]);
    assert_refused("a.docx", declaring(100), &["damaged DOCX"]);
}

#[test]
fn a_pdf_is_held_to_the_limit() {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&vec![b' '; 16 << 20]).unwrap();
    let stream = [&b"obj stream\n"[..], &packer.finish().unwrap()].concat();
    assert_refused(
        "a.pdf",
        [&b"%PDF-1.4\n"[..], &stream.repeat(65), b"%%EOF"].concat(),
        &["unpacks to more"],
    );
}

#[test]
fn gzip_may_be_padded_with_zeros() {
    let mut member = Vec::new();
    GzEncoder::new(&b"a "[..], Compression::fast()).read_to_end(&mut member).unwrap();
    assert_eq!(
        read("a.txt.gz", [&member[..], &[0; 9], &member, &[0; 512]].concat()).content(),
        "a a "
    );
}

/// Files whose parts are not packed, so that a change reaches the reader.
fn samples() -> Vec<(&'static str, String)> {
    let page = pdf::lines(50, 780, 12, "1 Head")
        + &pdf::lines(50, 700, 12, "a fac-|tion|and so")
        + &pdf::lines(50, 90, 8, "1 note");
    let halves = "<TextBlock ID='a' IDNEXT='a'>{[é-]<HYP/>}{<String CONTENT='b' SUBS_TYPE='HypPart2' SUBS_CONTENT='éb'/>}</TextBlock>";
    vec![
        ("a.pdf", String::from_utf8(pdf::pdf(&[page.clone(), page.replace("1 ", "2 ")])).unwrap()),
        ("a.usfm", bibles::USFM.to_owned()),
        ("a.xml", bibles::OSIS.to_owned()),
        ("a.xml", scans::alto("", halves)),
        ("a.hocr", String::from_utf8(fixture("tesseract.hocr")).unwrap()),
        ("a.fodt", documents::flat_odt("<text:h>1</text:h><text:h>é</text:h><text:p>a<text:note><text:p>b</text:p></text:note></text:p>")),
        ("a.md", "---\ntitle: é\n---\n# a\nb^[c] [d]{.e} <http://f>[^1]\n# g\n```\nh\n```\n[^1]: i".to_owned()),
        ("a.csv", "doc_id,author,text\né,Ann,\"a \"\"b\"\"\nc\" \nb,Ben,d".to_owned()),
        ("a.txt", "川\n\n-----\nテキスト中に現れる記号について\n-----\n｜渡《わた》［＃守］\n底本：".to_owned()),
        ("a.xml", "<!DOCTYPE TEI [<!ENTITY e 'é'>]><TEI><text><body lang='greek'><l>*)/a lo/gos1 &e; || 1 ||</l></body></text></TEI>".to_owned()),
    ]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_change_to_a_file_causes_a_panic(
        changes in prop::collection::vec((any::<Index>(), 0..6_usize, "[-é\"'\\[\\]{}*^|.0-9 \n¬《》]{0,3}"), 1..5),
        keeps in any::<bool>(),
    ) {
        for (name, mut file) in samples() {
            for (place, length, new) in &changes {
                let start = file.floor_char_boundary(place.index(file.len() + 1));
                file.replace_range(start..file.floor_char_boundary(start + length), new);
            }
            let folder = folder(&[(name, file.as_bytes())]);
            let settings = if keeps { json!({"keep": ["note", "fw"], "split": "division"}) } else { json!({}) };
            match open(&folder, settings).load() {
                Ok(texts) => texts.iter().for_each(|text| _ = text.units_or_sentences()),
                Err(fault) => prop_assert!(fault.to_string().contains(&*folder.path().to_string_lossy()), "{fault}"),
            }
        }
    }
}
