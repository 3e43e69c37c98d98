use serde_json::json;

use crate::{assert_refused, cited_units, fixture, inspected, read, warnings, wording};

/// A file of pages that draw these streams in Helvetica.
pub(crate) fn pdf(pages: &[String]) -> Vec<u8> {
    let kids = String::from_iter((0..pages.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)));
    let mut objects = vec![
        "<</Type/Catalog/Pages 2 0 R>>".to_owned(),
        format!("<</Type/Pages/Count {}/Kids[{kids}]>>", pages.len()),
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>".to_owned(),
    ];
    for stream in pages {
        let resources = "/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>";
        objects.push(format!(
            "<</Type/Page/Parent 2 0 R{resources}/Contents {} 0 R>>",
            objects.len() + 2
        ));
        objects.push(format!("<</Length {}>>\nstream\n{stream}\nendstream", stream.len()));
    }
    let (mut file, mut places) = ("%PDF-1.4\n".to_owned(), String::new());
    for (object, number) in objects.iter().zip(1..) {
        places += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    let (count, start) = (objects.len() + 1, file.len());
    format!("{file}xref\n0 {count}\n0000000000 65535 f \n{places}trailer\n<</Size {count}/Root 1 0 R>>\nstartxref\n{start}\n%%EOF\n").into()
}

/// Lines, which bars divide, from `x` and `y` down.
pub(crate) fn lines(x: u32, y: u32, size: u32, text: &str) -> String {
    let shown = String::from_iter(text.split('|').map(|line| format!("({line})' ")));
    format!("BT /F {size} Tf {} TL {x} {y} Td {shown}ET\n", size + 2)
}

fn words_of(page: String) -> String {
    wording(&read("a.pdf", pdf(&[page])))
}

const PICTURE: &str = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID a EI Q\n";

#[test]
fn pages_go_by_their_printed_numbers_and_lose_their_heads() {
    let page = |number: u32, body| {
        lines(50, 780, 12, &format!("{number} The River")) + &lines(50, 740, 12, body)
    };
    let pages = [
        page(41, "one a|and b|the passen-"),
        page(42, "gers sat|down c|there d"),
        page(43, "two e|and f|so g"),
    ];
    let text = read("a.pdf", pdf(&pages));
    assert_eq!(
        cited_units(&text),
        "41=one a and b the passengers|42=sat down c there d|43=two e and f so g"
    );
    assert_eq!(text.units_or_sentences()[1].reference, "42.1");
    let alike = [lines(50, 740, 12, "a b|c d"), lines(50, 740, 12, "a b|c d")];
    assert_eq!(cited_units(&read("a.pdf", pdf(&alike))), "1=a b c d|2=a b c d");
}

#[test]
fn a_words_own_hyphen_stays() {
    for (text, expected) in [
        ("a fac-|tion", "a faction"),
        ("an Anglo-|Saxon", "an Anglo-Saxon"),
        ("a well-known and well-|known and far-|off", "a well-known and well-known and far-off"),
        ("Ein-|und Ausgang", "Ein- und Ausgang"),
        ("a -|b", "a - b"),
    ] {
        assert_eq!(read("a.pdf", pdf(&[lines(50, 700, 12, text)])).content(), expected);
    }
}

#[test]
fn columns_are_read_in_turn_however_they_are_drawn() {
    let column =
        |name: &str| ["one", "two", "three"].map(|line| format!("{name} column, line {line}"));
    let [left, right] = ["left", "right"].map(column);
    let expected = [left.join(" "), right.join(" ")].join(" ").replace(',', "");
    assert_eq!(
        words_of(lines(300, 700, 12, &right.join("|")) + &lines(50, 700, 12, &left.join("|"))),
        expected
    );
    let row = |at: usize| {
        lines(50, 700 - 14 * at as u32, 12, &left[at])
            + &lines(300, 700 - 14 * at as u32, 12, &right[at])
    };
    assert_eq!(words_of((0..3).map(row).collect()), expected);
    assert_eq!(words_of(lines(50, 600, 12, "below") + &lines(50, 700, 12, "above")), "above below");
}

#[test]
fn glyphs_make_words() {
    let drawn = |operators: &str| words_of(format!("BT /F 12 Tf 50 700 Td {operators} ET"));
    assert_eq!(drawn("[(fer)20(ry)-300(man)]TJ"), "ferry man");
    assert_eq!(drawn("[(f\\250)440(ur)]TJ"), "für");
    assert_eq!(drawn("2 Tr (bold) Tj"), "bold");
    assert_eq!(drawn("(a) Tj /Span<</ActualText(ffi)>>BDC (x) Tj EMC (x) Tj"), "affix");
    assert_eq!(
        drawn("(a long line) Tj /Artifact<</Type/Pagination>>BDC 0 50 Td (head) Tj EMC"),
        "a long line"
    );
    assert_eq!(drawn("0 1 -1 0 300 100 Tm 14 TL (turned) Tj (page)'"), "turned page");
}

#[test]
fn notes_and_their_calls_are_left_out() {
    let body = lines(50, 700, 12, "the first line of the page|and the second line of it");
    let call = "BT /F 12 Tf 50 658 Td (the bank) Tj /F 7 Tf 4 Ts (1) Tj 0 Ts ET\n";
    let running = "the first line of the page and the second line of it the bank";
    assert_eq!(
        words_of(format!("{body}{call}{}", lines(50, 100, 9, "1 A note|goes on."))),
        running
    );
    assert_eq!(
        words_of(format!("{body}{call}{}", lines(50, 630, 9, "a quotation"))),
        format!("{running} a quotation")
    );
}

#[test]
fn a_scanned_or_encrypted_file_says_so() {
    assert_refused("a.pdf", pdf(&[PICTURE.to_owned()]), &["no text layer", "OCR"]);
    let stamped = |number| format!("{PICTURE}{}", lines(50, 20, 8, number));
    assert_refused("a.pdf", pdf(&[stamped("1"), stamped("2")]), &["no text layer"]);
    assert_refused("a.pdf", fixture("locked.pdf"), &["encrypted"]);
    let mixed = pdf(&[lines(50, 700, 12, "a"), PICTURE.to_owned(), lines(50, 700, 12, "b")]);
    assert!(
        warnings(&inspected("a.pdf", mixed, json!({})))
            .contains("no text layer are left out: a (1, from page 2)")
    );
    assert_eq!(
        words_of(format!("{PICTURE}3 Tr {}", lines(50, 700, 12, "unseen layer"))),
        "unseen layer"
    );
}
