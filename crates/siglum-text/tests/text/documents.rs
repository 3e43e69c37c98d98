//! Word, OpenDocument, EPUB and Markdown.

use serde_json::json;

use crate::{
    assert_refused, cited_units, fixture, ids, inspected, read, read_with, wording, zipped,
};

pub(crate) fn docx(body: &str) -> Vec<u8> {
    let relations = ["styles", "footnotes", "header"]
        .map(|kind| format!("<Relationship Type='x/{kind}' Target='{kind}.xml'/>"));
    zipped(&[
        ("word/document.xml", &format!("<w:document><w:body>{body}</w:body></w:document>")),
        ("word/_rels/document.xml.rels", &format!("<Relationships>{}</Relationships>", relations.concat())),
        ("word/footnotes.xml", "<w:footnotes><w:footnote w:id='2'><w:p><w:r><w:t>gloss</w:t><w:footnoteReference w:id='2'/></w:r></w:p></w:footnote></w:footnotes>"),
        ("word/header.xml", "<w:hdr><w:p><w:r><w:t>running</w:t></w:r></w:p></w:hdr>"),
        ("word/styles.xml", "<w:styles><w:style w:styleId='K'><w:name w:val='Kapitel'/><w:basedOn w:val='H'/></w:style>
            <w:style w:styleId='H'><w:name w:val='heading 1'/><w:basedOn w:val='K'/></w:style>
            <w:style w:styleId='V'><w:name w:val='toc 1'/></w:style></w:styles>"),
    ])
}

/// `[a]` stands for a run.
fn runs(body: &str) -> Vec<u8> {
    docx(&body.replace('[', "<w:r><w:t>").replace(']', "</w:t></w:r>"))
}

pub(crate) fn flat_odt(body: &str) -> String {
    format!(
        "<office:document office:mimetype='x'><office:body><office:text>{body}</office:text></office:body></office:document>"
    )
}

fn epub(spine: &str, more: &[(&str, &str)]) -> Vec<u8> {
    let package = format!(
        "<package><metadata><dc:title>Tales</dc:title><dc:creator opf:role='trl'>Ben</dc:creator><dc:creator>Ann</dc:creator></metadata>
        <manifest><item id='a' href='text/a%20b.html'/><item id='z' href='../z.html'/><item id='n' href='n.html' properties='nav'/></manifest>
        <spine>{spine}</spine></package>"
    );
    let members = [
        ("META-INF/container.xml", "<container><rootfile full-path='book/p.opf'/></container>"),
        ("book/p.opf", &package),
        ("book/n.html", "<p>contents</p>"),
        ("book/text/a b.html", "<p>last</p><aside epub:type='footnote'>gloss</aside>"),
        ("z.html", "<p>fir<span epub:type='pagebreak'>7</span>st<a epub:type='noteref'>1</a></p>"),
    ];
    zipped(&[&members, more].concat())
}

#[test]
fn a_text_that_is_saved_another_way_reads_the_same() {
    let plain = wording(&read("a.txt", fixture("crossing.txt")));
    for name in [
        "libreoffice.docx",
        "libreoffice.odt",
        "libreoffice.pdf",
        "pandoc.docx",
        "pandoc.odt",
        "pandoc.epub",
    ] {
        assert_eq!(wording(&read(name, fixture(name))), plain, "{name}");
        assert_eq!(wording(&read("misnamed.txt", fixture(name))), plain, "{name}");
        assert_eq!(
            inspected(name, fixture(name), json!({})).texts[0].left_out["note"],
            3,
            "{name}"
        );
        let kept = wording(&read_with(name, fixture(name), json!({"keep": ["note", "fw"]}))[0]);
        assert!(kept.contains("probably the severn"), "{name}");
        assert_eq!(kept.contains("the river book"), name.starts_with("libre"), "{name}");
    }
}

#[test]
fn words_running_text_is_read_with_its_changes_accepted() {
    for (body, expected) in [
        (
            "<w:p>[fer][ry]<w:r><w:tab/></w:r>[a]<w:r><w:br/></w:r>[b]<w:r><w:softHyphen/></w:r>[c]</w:p>",
            "ferry a bc",
        ),
        ("<w:p><w:moveFrom>[b ]</w:moveFrom>[a ]<w:moveTo>[b]</w:moveTo></w:p>", "a b"),
        ("<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>[fer]</w:p><w:p>[ry]</w:p>", "ferry"),
        ("<w:p><w:pPr><w:framePr w:dropCap='drop'/></w:pPr>[T]</w:p><w:p>[he]</w:p>", "the"),
        (
            "<w:p><w:r><w:fldChar w:fldCharType='begin'/><w:instrText>LINK</w:instrText></w:r>[x]<w:r><w:fldChar w:fldCharType='separate'/></w:r>[a]<w:r><w:fldChar w:fldCharType='end'/></w:r></w:p>",
            "a",
        ),
        (
            "<w:p><w:r><w:rPr><w:vanish/></w:rPr><w:t>x</w:t></w:r><w:r><w:rPr><w:vanish w:val='0'/></w:rPr><w:t>a</w:t></w:r></w:p>",
            "a",
        ),
        (
            "<w:p>[fer]<mc:AlternateContent><mc:Choice><w:txbxContent><w:p>[box]</w:p></w:txbxContent></mc:Choice><mc:Fallback>[box]</mc:Fallback></mc:AlternateContent>[ry]</w:p>",
            "ferry box",
        ),
        (
            "<w:p><w:pPr><w:pStyle w:val='V'/></w:pPr>[x]</w:p><w:tbl><w:tr><w:tc><w:p>[a]</w:p></w:tc><w:tc><w:p>[b]</w:p></w:tc></w:tr></w:tbl>",
            "a b",
        ),
        ("<w:p><w:ruby><w:rt>[かわ]</w:rt><w:rubyBase>[川]</w:rubyBase></w:ruby></w:p>", "川"),
        (
            "<w:p>[a]<w:r><w:footnoteReference w:customMarkFollows='1' w:id='2'/><w:t>x</w:t></w:r></w:p>",
            "a",
        ),
    ] {
        assert_eq!(wording(&read("a.docx", runs(body))), expected, "{body}");
    }
    assert_refused("a.docx", runs("<w:altChunk/>"), &["embedded"]);
}

#[test]
fn what_is_left_out_is_counted_and_can_be_kept() {
    let file = runs(
        "<w:p>[a ]<w:del><w:r><w:delText>old</w:delText></w:r></w:del>[new]<w:r><w:footnoteReference w:id='2'/></w:r>[ b]</w:p>",
    );
    assert_eq!(
        json!(inspected("a.docx", &file, json!({})).texts[0].left_out),
        json!({"del": 1, "fw": 1, "note": 1})
    );
    let kept = read_with("a.docx", &file, json!({"keep": ["del", "footnote", "header"]}));
    assert_eq!(wording(&kept[0]), "a old new b gloss running");
}

#[test]
fn chapters_go_by_their_own_numbers_or_are_counted() {
    let chapters = |titles: [&str; 3]| {
        runs(
            &titles
                .map(|title| {
                    format!(
                        "<w:p><w:pPr><w:pStyle w:val='K'/></w:pPr>[{title}]</w:p><w:p>[a]</w:p>"
                    )
                })
                .concat(),
        )
    };
    let numbered = chapters(["Preface", "Chapter I", "Chapter II"]);
    let headless = json!({"drop": ["head"]});
    assert_eq!(
        cited_units(&read_with("a.docx", &numbered, headless)[0]),
        "Preface.1=a|I.1=a|II.1=a"
    );
    assert_eq!(
        ids(&read_with("a.docx", &numbered, json!({"split": "chapter"}))),
        ["a:Preface", "a:I", "a:II"]
    );
    assert!(
        cited_units(&read("a.docx", chapters(["Dawn", "Noon", "Dusk"])))
            .ends_with("3.head=Dusk|3.1=a")
    );
    assert_eq!(
        cited_units(&read("a.md", "# Title\n\n## One\na\n\nb\n\n## Two\nc")),
        "0.head=Title|1.head=One|1.1=a|1.2=b|2.head=Two|2.1=c"
    );
}

#[test]
fn open_documents_running_text_is_read() {
    let file = flat_odt(
        "<text:tracked-changes><text:changed-region text:id='c'><text:deletion><office:change-info><dc:creator>Ed</dc:creator></office:change-info>
        <text:p>old</text:p></text:deletion></text:changed-region></text:tracked-changes><text:table-of-content><text:p>x</text:p></text:table-of-content>
        <text:p>a<text:s text:c='999999999'/>fer<office:annotation><dc:creator>Ed</dc:creator><text:p>why</text:p></office:annotation>ry
        <text:change text:change-id='c'/>b<draw:frame><svg:title>x</svg:title><draw:text-box><text:p>box</text:p></draw:text-box></draw:frame></text:p>",
    );
    assert_eq!(wording(&read("a.fodt", &file)), "a ferry b box");
    let all = json!({"keep": ["del", "comment"], "drop": ["frame"]});
    assert_eq!(wording(&read_with("a.fodt", &file, all)[0]), "a ferry old b why");
    let locked = zipped(&[("META-INF/manifest.xml", "<manifest><encryption-data/></manifest>")]);
    assert_refused("a.odt", locked, &["encrypted"]);
}

#[test]
fn an_e_book_is_read_in_the_order_of_its_spine() {
    let spine = "<itemref idref='n'/><itemref idref='z'/><itemref idref='a'/><itemref idref='z'/>";
    let book = read("a.epub", epub(spine, &[]));
    assert_eq!(
        (&*cited_units(&book), book.label(), book.metadata("title")),
        ("1.1=first|2.1=last", Some("Ann"), Some("Tales"))
    );
    let lock =
        ("META-INF/encryption.xml", "<encryption><CipherReference URI='z.html'/></encryption>");
    assert_refused("a.epub", epub(spine, &[lock]), &["encrypted"]);
    assert_refused("a.epub", epub("<itemref idref='lost'/>", &[]), &["damaged EPUB"]);
}

#[test]
fn markdowns_addresses_and_markup_are_no_words() {
    for (file, expected) in [
        (
            "---\ntitle: T\nauthor: Ann\n---\na *b*c [d](http://e.org/f \"g\") ![h](i.png) <!-- j -->",
            "a bc d",
        ),
        (
            "a <https://e.org> https://e.org/f. www.e.org b ann@e.org [c][d]\n\n[d]: http://e.org",
            "a b c",
        ),
        ("a[^1] b^[c *d* [e] f] g ~~h~~\n\n[^1]: i\n\nj", "a b g j"),
        ("```rust\nfn x\n```\n\n    a poem\n\n::: box\n[b]{.smallcaps} {c}\n:::", "a poem b c"),
        ("---\nA rule opens this\n\n---\nand this", "a rule opens this and this"),
        ("|a|b|\n|-|-|\n|c|d|\n\n1. e&eacute;\r\n2. f", "a b c d eé f"),
    ] {
        assert_eq!(wording(&read("a.md", file)), expected, "{file}");
    }
    assert_eq!(read("a.md", "---\nauthor: \"Ann\"\n---\na").label(), Some("Ann"));
}

#[test]
fn aozoras_ruby_and_notes_are_left_out() {
    let file = "川\n山田\n\n-------\n【テキスト中に現れる記号について】\n《》：ルビ\n-------\n\n｜渡《わた》し守［＃「守」に［傍］点］だ。\n\n底本：「全集」\n";
    let text = read("a.txt", file);
    assert_eq!((text.content(), text.label()), ("渡し守だ。", Some("山田")));
    assert_eq!(read("a.txt", "他读《论语》。").content(), "他读《论语》。");
}

#[test]
fn a_format_that_is_not_read_is_refused_by_name() {
    for (name, file, kind) in [
        ("a.txt", "1\n00:00:01,000 --> 00:00:04,000\nHello", "subtitles"),
        ("a.txt", "From: ann@e.org\r\nSubject: Hello\r\n\r\nDear Ben", "e-mail"),
        ("a", "From ann Mon\nMessage-ID: <1@e>\n  x\nDate: today\n\nDear Ben", "e-mail"),
        ("a.txt", "# -*- mode: mandoku-view -*-\n#+TITLE: x\n<pb:KR1_001-1a>¶", "Kanripo"),
        ("a.txt", "% x\n\\documentclass{book}", "TeX"),
        ("a.txt", "{\\rtf1 a}", "RTF"),
        ("a.xml", "<!DOCTYPE PLAY><PLAY><TITLE>x</TITLE></PLAY>", "Bosak"),
        ("a.xml", "<FictionBook><body><p>x</p></body></FictionBook>", "FictionBook"),
        ("a.json", r#"{"versionTitle": "x", "text": [["a"]]}"#, "Sefaria"),
    ] {
        assert_refused(name, file, &[kind, "does not read"]);
    }
    assert_refused("a.docx", zipped(&[("a.txt", "a")]), &["ZIP archive"]);
    assert_eq!(
        wording(&read("a.txt", "From: my desk\nTo: you\n\nDear")),
        "from my desk to you dear"
    );
    assert_eq!(
        wording(&read(
            "a.txt",
            "<?xml version='1.0'?><TEI><text><body><p>a</p></body></text></TEI>"
        )),
        "a"
    );
}
