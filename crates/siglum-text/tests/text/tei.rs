use crate::{assert_refused, folder, read, units};

fn tei(body: &str) -> String {
    format!(
        "<TEI xmlns=\"http://www.tei-c.org/ns/1.0\"><teiHeader><title>Header</title></teiHeader>\
         <text><front><p>Preface</p></front><body>{body}</body><back><p>Index</p></back></text></TEI>"
    )
}

#[test]
fn only_the_authors_words_are_read() {
    let body = "<p>One <choice><sic>teh</sic><corr>the</corr></choice> cat<note>A note</note> &amp; \
                <app><rdg>hog</rdg><lem>dog</lem></app> ex-\n<lb break=\"no\"/>ample<lb/>caf&eacute;</p><p>Two</p>";
    assert_eq!(read("t.xml", tei(body)).content(), "One the cat & dog example café\nTwo");
}

#[test]
fn lines_stay_apart_and_take_their_references() {
    let body = r#"<div n="2"><head>Book</head><lg><l n="4">arma</l><l>virumque</l></lg><l xml:id="x">cano</l></div>
                  <div n="3"><l>Troiae</l><l n="1">qui</l></div>"#;
    let expected = [
        ("2.head", "Book"),
        ("2.4", "arma"),
        ("2.5", "virumque"),
        ("x", "cano"),
        ("3.1", "Troiae"),
        ("3.1#6", "qui"),
    ];
    assert_eq!(units(&read("t.XML", tei(body))), expected);
}

#[test]
fn an_external_entity_is_never_resolved() {
    let secret = folder(&[("secret.txt", b"private")]);
    let path = secret.path().join("secret.txt");
    let doctype = format!("<!DOCTYPE TEI [<!ENTITY x SYSTEM \"{}\">]>\n", path.display());
    assert_refused("t.xml", doctype + &tei("<p>&x;</p>"), &["line 2", "&x;", "not resolved"]);
}

#[test]
fn declared_entities_are_read_but_never_nested() {
    let doctype = r#"<!DOCTYPE TEI [<!ENTITY a "&#955;a"><!ENTITY b "&a;&a;">]>"#;
    assert_eq!(read("t.xml", doctype.to_owned() + &tei("<p>&a;</p>")).content(), "λa");
    assert_refused("t.xml", doctype.to_owned() + &tei("<p>&b;</p>"), &["&b;"]);
}

#[test]
fn deep_or_broken_xml_is_refused() {
    assert_refused("t.xml", tei(&"<hi>".repeat(100_000)), &["depth limit of 256"]);
    assert_refused("t.xml", tei("\n<p>open</q>"), &["line 2", "not well formed"]);
    assert_refused("t.xml", "<TEI><text><body><p>cut", &["never closed"]);
    assert_refused("t.xml", "<rss>news</rss>", &["no <body>"]);
}
