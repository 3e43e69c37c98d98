use serde_json::json;

use crate::{assert_refused, folder, inspected, read, read_with, units, warnings};

pub(crate) fn tei(body: &str) -> String {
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
        ("3.1#5", "Troiae"),
        ("3.1", "qui"),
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

fn wording(body: &str, settings: serde_json::Value) -> String {
    read_with("t.xml", tei(body), settings).remove(0).content().to_owned()
}

#[test]
fn markup_neither_splits_nor_glues_words() {
    for (markup, expected) in [
        ("washed<note>So B.</note>sheep<note>x</note>, then", "washed sheep, then"),
        ("ge-<lb/>stern Klein¬<lb/>stadt", "gestern Kleinstadt"),
        ("<hi>ge-</hi> <lb/><fw>Kopf</fw><pb n='2'/>\n stern", "gestern"),
        (
            "Nord-<lb/>Amerika, Ein-<lb/>und Ausgang, AB-<lb/>C",
            "Nord-Amerika, Ein- und Ausgang, ABC",
        ),
        ("well-<lb break='yes'/>known - <lb/>yes", "well- known - yes"),
        ("imp \n<pb break='no'/> erator one<pb/>two<space/>three", "imperator one two three"),
        ("Bi<g ref='char:EOLhyphen'/>shop a<g type='interpunct'/>b", "Bishop a b"),
        ("<seg rend='decorInit'>T</seg>h<unclear>e</unclear><anchor/>y", "They"),
        ("ca<del>x</del>t one<del> two </del>three", "cat one three"),
        ("c<subst>\n<del>u</del>\n<add>a</add>\n</subst>t", "cat"),
        ("c<choice>\n<sic>u</sic>\n<corr>a</corr>\n</choice>t", "cat"),
        ("<expan><abbr>co<hi><am>ss</am></hi></abbr><ex>nsules</ex></expan>", "consules"),
        ("<abbr>dr<expan><ex>doctor</ex></expan></abbr>", "doctor"),
        ("des<gap extent='1 letter'><desc>•</desc></gap>gn a<gap extent='2 words'/>b", "desgn a b"),
        ("<forename>Ann</forename><surname>Lee</surname>'s", "Ann Lee's"),
        ("said<q>go</q>and", "said go and"),
        ("<w>do</w><w join='left'>n't</w><w>go</w><pc>,</pc><w>Ann</w>", "don't go, Ann"),
        ("<w>un<w>like</w></w><w>\n<m>fair</m>\n<m>ly</m>\n</w>", "unlike fairly"),
        ("<app><rdgGrp><rdg>a</rdg></rdgGrp><rdgGrp><lem>b</lem></rdgGrp><wit>M</wit></app>", "b"),
        ("end<ref target='#n1'>1</ref> <ref target='#c'>see</ref>", "end see"),
        ("<ruby><rb>漢</rb><rt>kan</rt></ruby>字", "漢字"),
        ("<name><reg>Bodrum</reg><placeName>Halicarnassus</placeName></name>", "Halicarnassus"),
        ("<address><addrLine>Mill</addrLine><addrLine>Lane</addrLine></address>", "Mill\nLane"),
    ] {
        assert_eq!(wording(&format!("<p>{markup}</p>"), json!({})), expected, "{markup}");
    }
}

#[test]
fn any_markup_can_be_kept_or_dropped() {
    let body = "<head>Act</head><sp><speaker>Ann</speaker><stage>Enter</stage><p>Who<note type='authorial'>mine</note>\
                <note>theirs</note> <choice><orig>vvas</orig><reg>was</reg></choice></p></sp>";
    for (settings, expected) in [
        (json!({}), "Act\nWho was"),
        (json!({"drop": ["head"]}), "Who was"),
        (json!({"keep": ["stage", "orig"]}), "Act\nEnter\nWho vvas"),
        (json!({"keep": ["note:authorial", "front"]}), "Preface\nAct\nWho mine was"),
        (json!({"keep": ["note"], "drop": ["note:authorial", "reg"]}), "Act\nWho theirs vvas"),
    ] {
        assert_eq!(wording(body, settings.clone()), expected, "{settings}");
    }
    let found = inspected("t.xml", tei(body), json!({"keep": ["stages"], "drop": ["head"]}));
    let left_out =
        json!({"back": 1, "front": 1, "head": 1, "note": 2, "orig": 1, "speaker": 1, "stage": 1});
    assert_eq!(json!(found.texts[0].left_out), left_out);
    assert!(warnings(&found).starts_with("`keep=stages` names nothing"), "{found:?}");
    assert_eq!(warnings(&found).lines().count(), 1);
}

#[test]
fn an_inscription_is_its_primary_edition() {
    let body = "<div type='edition' subtype='lemmatized'><ab>pons</ab></div>\
                <div type='edition' subtype='primary'><ab>pontem</ab></div>\
                <div type='translation'><p>the bridge</p></div><div type='history'><p>Found</p></div>";
    assert_eq!(wording(body, json!({})), "pontem");
    assert_eq!(wording(body, json!({"keep": ["translation"], "drop": ["primary"]})), "the bridge");
    let lost = "<div type='edition'><ab><gap/></ab></div><div type='translation'><p>Lost</p></div>";
    assert_refused("t.xml", tei(lost), &["no words"]);
}

#[test]
fn doubtful_omissions_and_readings_are_warned_of() {
    for (body, warning) in [
        (
            "<div type='edition'><ab>a</ab></div><div type='edition'><ab>b</ab></div>",
            "only the first",
        ),
        ("<div><p>a</p></div><div type='commentary'><p>b c</p></div>", "most words are left out"),
        ("<div type='translation'><p>Arms</p></div>", "translations"),
    ] {
        let found = warnings(&inspected("t.xml", tei(body), json!({})));
        assert!(found.contains(warning), "{found}");
    }
    assert_refused("t.xml", tei("\n<xi:include href='one.xml'/>"), &["line 2", "included"]);
}

fn with_header(header: &str) -> String {
    format!(
        "<TEI xml:id='ENG01'><teiHeader>{header}</teiHeader><text><body><p>Boats</p></body></text></TEI>"
    )
}

#[test]
fn the_header_gives_label_title_and_date() {
    let file = with_header(
        "<fileDesc><titleStmt><title type='sub'>Tales</title><title type='main'>The\n Harbour</title>\
         <author><persName><surname>Lee</surname><forename>Ann</forename></persName><idno>Q1</idno></author>\
         </titleStmt><publicationStmt><date>2020</date></publicationStmt>\
         <sourceDesc><bibl><date>1901</date></bibl><bibl type='firstEdition'><date when='1887'/></bibl></sourceDesc></fileDesc>",
    );
    let text = read("t.xml", &file);
    assert_eq!(
        json!(text.all_metadata()),
        json!({"author": "Ann Lee", "date": "1887", "edition_date": "1901", "title": "The Harbour"})
    );
    for (name, settings, label) in [
        ("t.xml", json!({}), "Ann Lee"),
        ("ENG01_Lee.xml", json!({}), "Ann Lee"),
        ("Disputed_1.xml", json!({}), "Disputed"),
        ("Disputed_1.xml", json!({"label_from": "header"}), "Ann Lee"),
        ("t.xml", json!({"label_from": "Date"}), "1887"),
    ] {
        assert_eq!(read_with(name, &file, settings)[0].label(), Some(label), "{name}");
    }
}

#[test]
fn the_works_date_is_told_from_the_editions() {
    let created = |date: &str| format!("<profileDesc><creation>{date}</creation></profileDesc>");
    let copied = |author: &str| {
        format!(
            "<fileDesc><titleStmt>{author}</titleStmt><sourceDesc><msDesc><history><origin>\
             <origDate when='0950'/></origin></history></msDesc></sourceDesc></fileDesc>"
        )
    };
    let printed =
        "<fileDesc><sourceDesc><biblStruct><date>1900</date></biblStruct></sourceDesc></fileDesc>";
    for (header, work, edition) in [
        (printed.to_owned(), None, Some("1900")),
        (copied("<author>Livy</author>"), None, Some("0950")),
        (copied(""), Some("0950"), None),
        (created("<date notAfter='-0050'/>"), Some("../-0050"), None),
        (created("<date from='1851-03-02' to='1851-03-09'/>"), Some("1851-03-02/1851-03-09"), None),
        (created("<date when='--09-11'/>"), None, None),
        (created("<date when-iso='1779/1786'/>"), Some("1779/1786"), None),
        (created("<date when-custom='0179' datingMethod='#Hijri'/>"), Some("0179 AH"), None),
        (
            created("<date when-custom='5600' datingMethod='#am'/>"),
            Some("5600 (am calendar)"),
            None,
        ),
    ] {
        let text = read("t.xml", with_header(&header));
        assert_eq!(
            [text.metadata("date"), text.metadata("edition_date")],
            [work, edition],
            "{header}"
        );
    }
}

#[test]
fn a_translation_is_not_labelled_as_its_author() {
    let titles = |more| {
        with_header(&format!(
            "<fileDesc><titleStmt><author>Livy</author>{more}</titleStmt></fileDesc>"
        ))
    };
    let (english, latin) = (titles("<editor role='translator'>Ann Lee</editor>"), titles(""));
    let folder = folder(&[("eng.xml", english.as_bytes()), ("lat.xml", latin.as_bytes())]);
    let labels = |settings| {
        crate::open(&folder, settings).map(|text| text.label().unwrap().to_owned()).unwrap()
    };
    assert_eq!(labels(json!({})), ["Livy, translated by Ann Lee", "Livy"]);
    assert_eq!(labels(json!({"drop": ["translation"]})), ["Livy"]);
}

#[test]
fn every_word_gets_one_lemma_and_one_part_of_speech() {
    let body = "<p><s><w lemma='goose' pos='N'>Geese</w> <w lemma='do' pos='V'>do</w><w join='left' lemma='not' pos='R'>n't</w>\
                <w lemma='fly-by' pos='V'>fly-<lb/>By</w> now<pc pos='X'>.</pc></s></p>";
    let text = read("t.xml", tei(body));
    assert_eq!(text.content(), "Geese don't flyBy now.");
    assert_eq!(text.units()[0].lemmas.clone().unwrap(), ["goose", "do+not", "fly-by", "now"]);
    assert_eq!(text.units()[0].parts_of_speech.clone().unwrap(), ["N", "V+R", "V", "_"]);
}

#[test]
fn markup_at_the_depth_limit_is_read() {
    for name in ["div", "hi", "p", "choice", "w"] {
        let body = format!("<{name} n='1'>").repeat(250)
            + "<l>deep</l>"
            + &format!("</{name}>").repeat(250);
        assert_eq!(wording(&body, json!({"split": "division", "drop": ["x"]})), "deep");
    }
}
