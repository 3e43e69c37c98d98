//! The habits of particular collections.

use serde_json::json;
use siglum_text::{Text, Unit};

use crate::tei::tei;
use crate::{cited_units, folder, ids, open, read, read_with, warnings, wording};

fn content(body: &str) -> String {
    read("a.xml", tei(body)).content().to_owned()
}

#[test]
fn beta_code_is_converted() {
    let greek = |code: &str| {
        content(&format!(
            "<p>He said <foreign lang='greek'>{code}</foreign> <foreign lang='grc'>te</foreign> and/or no.</p>"
        ))
    };
    assert_eq!(
        greek("*)axilh=os, h(\\ tw=| d' r(a: *)/aidi proi+/ayen"),
        "He said Ἀχιλῆος, ἣ τῷ δ’ ῥα· Ἄιδι προΐαψεν τε and/or no."
    );
    assert_eq!(
        greek("LO/GOS pa=s' e)s<supplied>ti/</supplied>"),
        "He said λόγος πᾶσ’ ἐστί τε and/or no."
    );
    assert_eq!(greek("logos"), "He said logos te and/or no.");
}

#[test]
fn what_editors_add_is_left_out() {
    for (body, expected) in [
        ("<p>fer<gap/>man a <gap/> b<gap extent='unknown'/>c</p>", "ferman a b c"),
        ("<cb:docNumber>No. 1</cb:docNumber><cb:juan><cb:jhead>卷</cb:jhead></cb:juan><byline cb:type='Translator'>譯</byline>
          <cb:div><cb:mulu>1 序</cb:mulu><p>如<cb:tt><cb:t>是</cb:t><cb:t place='foot'>Evam</cb:t></cb:tt></p></cb:div>", "如是"),
        ("<head><date>AD 50</date> Thebes</head><div type='edition' xml:lang='grc'><head xml:lang='en'>Verso</head><ab>ἔτους</ab></div>", "ἔτους"),
        ("<div type='praefatio'><p>On the text</p></div><div type='translation'><p>Wort</p></div>", "Wort"),
        ("<l>gacchati || 12 ||</l><l>गच्छति ॥१३॥</l><l>iti // BhG_1.1 //</l><l>1/2/3</l>", "gacchati |||\nगच्छति ॥\niti ///\n1/2/3"),
    ] {
        assert_eq!(content(body).replace(['|', '/'], ""), expected.replace(['|', '/'], ""), "{body}");
    }
}

#[test]
fn one_of_menotas_levels_is_read() {
    let file =
        tei("<p><w><me:facs>kgr</me:facs><me:dipl>konongr</me:dipl><me:norm>konungr</me:norm></w>
        <w><choice><me:facs>sua</me:facs><me:dipl/><me:norm>svá</me:norm></choice></w></p>");
    assert_eq!(wording(&read("a.xml", &file)), "konongr svá");
    assert_eq!(wording(&read_with("a.xml", &file, json!({"keep": ["facs"]}))[0]), "kgr sua");
}

#[test]
fn a_translation_is_known_by_its_urn() {
    let label = |name: &str, body: &str| {
        let header = "<teiHeader><fileDesc><titleStmt><author>Homer</author></titleStmt></fileDesc></teiHeader>";
        read(name, format!("<TEI>{header}<text><body>{body}</body></text></TEI>"))
            .label()
            .unwrap()
            .to_owned()
    };
    assert_eq!(label("tlg0012.tlg001.perseus-eng3.xml", "<p>a</p>"), "Homer, translated");
    assert_eq!(
        label("a.xml", "<div type='edition' n='urn:cts:greekLit:tlg0012.tlg001.x-lat1'>a</div>"),
        "Homer, translated"
    );
    assert_eq!(label("tlg0012.tlg001.perseus-grc2.xml", "<p>a</p>"), "Homer");
}

#[test]
fn textgrids_author_and_scenes_are_found() {
    let header = "<teiHeader><fileDesc><sourceDesc><biblFull><titleStmt><author>Lessing</author></titleStmt></biblFull></sourceDesc></fileDesc></teiHeader>";
    let scene = "<div type='h4'><div type='text'><sp><p>a</p></sp></div></div>";
    let file = format!(
        "<TEI>{header}<text><body><div>{scene}{scene}</div><div>{scene}</div></body></text></TEI>"
    );
    let scenes = read_with("a.xml", file, json!({"split": "scene"}));
    assert_eq!(
        (ids(&scenes), scenes[0].label()),
        (vec!["a:1.1", "a:1.2", "a:2.1"], Some("Lessing"))
    );
    let marked = tei("<p><milestone unit='scene'/>a<milestone unit='scene'/>b</p>");
    assert_eq!(ids(&read_with("a.xml", marked, json!({"split": "scene"}))), ["a:1", "a:2"]);
}

#[test]
fn a_delimiter_stands_before_its_level_and_the_first_entity_holds() {
    let scheme = "<refsDecl n='CTS'><cRefPattern replacementPattern=\"#xpath(//tei:l[@n='$1'])\"/></refsDecl>
        <refsDecl><citeStructure match='//div' use='@n' delim='§'><citeStructure match='l' use='@n' delim=''/></citeStructure></refsDecl>";
    let doctype = "<!DOCTYPE TEI [<!ENTITY % p SYSTEM 'p.ent'> %p; <!-- <!ENTITY e 'no'> --> <!ENTITY e 'first'><!ENTITY e 'last'>]>";
    let file = format!(
        "{doctype}<TEI><teiHeader>{scheme}</teiHeader><text><body><div n='2'><l n='a'>&e;</l></div></body></text></TEI>"
    );
    assert_eq!(cited_units(&read("a.xml", file)), "§2a=first");
}

#[test]
fn tesseraes_parts_and_scraps_are_passed_over() {
    let names =
        ["la/v.aen.tess", "la/v.aen/v.aen.part.1.tess", "la/l.bc.part.1.tess", "lsa/v.aen/000.txt"];
    let folder = folder(
        &names
            .map(|name| (name, name.strip_suffix("txt").map_or(&b"<v 1>\tarma"[..], |_| b"cano"))),
    );
    let corpus = open(&folder, json!({}));
    assert_eq!(ids(&corpus.load().unwrap()), ["l.bc.part.1", "v.aen"]);
    assert!(warnings(&siglum_text::inspect(&corpus).unwrap()).contains("000.txt"));
}

#[test]
fn openitis_verses_and_raw_files_are_read() {
    let quran = "######OpenITI#\n#META#Header#End#\n# 1|1|بسم الله\n# 1|2|الحمد\n~~لله PageV00P004\n2|1|الم\n";
    assert_eq!(cited_units(&read("q-ara1", quran)), "1.1=بسم الله|1.2=الحمد لله|2.1=الم");
    assert_eq!(
        cited_units(&read("raw-ara1", "# قال ms001 الشيخ\n~~رحمه PageV00P004\n")),
        "4=قال الشيخ رحمه"
    );
}

#[test]
fn a_japanese_words_lemma_stands_once_and_whole() {
    let token =
        |id, form, lemma| format!("{id}\t{form}\t{lemma}\tX\t_\t_\t_\t_\t_\tSpaceAfter=No\n");
    let file = [token(1, "学校", "学校"), token(2, "へ", "へ"), token(3, "行っ", "行く")].concat();
    let lemmas = |text: &Text| text.units()[0].lemmas.clone().unwrap();
    assert_eq!(
        lemmas(&read("a.conllu", &file)),
        ["学校", Unit::CONTINUED, "へ", "行く", Unit::CONTINUED]
    );
    assert_eq!(read_with("a.conllu", &file, json!({"spaced_words": true}))[0].words().count(), 3);
}

#[test]
fn pythons_names_of_encodings_are_known() {
    for (name, bytes) in [
        ("latin-1", &b"\xE9"[..]),
        ("utf-8-sig", b"\xEF\xBB\xBF\xC3\xA9"),
        ("utf_16_le", b"\xFF\xFE\xE9\0"),
        ("mac_roman", b"\x8E"),
    ] {
        assert_eq!(read_with("a.txt", bytes, json!({"encoding": name}))[0].content(), "é");
    }
}

#[test]
fn a_text_comes_back_from_its_record() {
    let text =
        read("Ann_a.tsv", "id\ttext\tlemmas\n1\tλόγοι ἦσαν\tλόγος εἰμί\n2\tb\t").with_label("");
    let again = Text::from_record(text.to_record()).unwrap();
    assert_eq!((again.units(), again.label()), (text.units(), None));
}
