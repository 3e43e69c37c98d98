//! ALTO, PAGE and hOCR.

use serde_json::json;

use crate::{cited_units, fixture, folder, ids, open, read, read_with, warnings, wording};

/// Each `[a]` stands for a word, and `{…}` for a line.
pub(crate) fn alto(head: &str, page: &str) -> String {
    let page = page
        .replace('[', "<String CONTENT='")
        .replace(']', "'/>")
        .replace('{', "<TextLine>")
        .replace('}', "</TextLine>");
    format!("<alto>{head}<Layout><Page PHYSICAL_IMG_NR='0'>{page}</Page></Layout></alto>")
}

#[test]
fn tesseracts_pages_are_read_without_heads_and_breaks() {
    let plain = wording(&read("a.txt", fixture("crossing.txt")));
    for name in ["tesseract.xml", "tesseract.hocr"] {
        let text = read(name, fixture(name));
        // It does not mark a note as one.
        assert_eq!(wording(&text).replace(" 1probably the severn", ""), plain, "{name}");
        assert_eq!(
            Vec::from_iter(text.units().iter().map(|unit| &unit.reference)),
            ["1", "2", "3"]
        );
    }
}

#[test]
fn alto_is_read_in_its_stated_order() {
    let blocks = "<TopMargin><TextBlock>{[head]}</TextBlock></TopMargin><PrintSpace>
        <TextBlock ID='c'>{[three]}</TextBlock><TextBlock ID='b'>{[two]}</TextBlock>
        <TextBlock ID='a' IDNEXT='b'>{[one]}</TextBlock><TextBlock TAGREFS='t'>{[gloss]}</TextBlock></PrintSpace>";
    let tags = "<Tags><OtherTag ID='t' LABEL='MarginTextZone:note'/></Tags>";
    assert_eq!(wording(&read("a.xml", alto(tags, blocks))), "three one two");
    let order = format!(
        "{tags}<ReadingOrder><OrderedGroup><ElementRef REF='a'/><ElementRef REF='b'/></OrderedGroup></ReadingOrder>"
    );
    assert_eq!(wording(&read("a.xml", alto(&order, blocks))), "one two three");
    assert_eq!(
        wording(&read_with("a.xml", alto(&order, blocks), json!({"keep": ["note"]}))[0]),
        "one two three gloss"
    );
}

#[test]
fn altos_whole_word_stands_for_its_halves() {
    for (head, tail, whole) in
        [("Zuk", "ker,", "Zucker"), ("well-", "known,", "well-known"), ("Mc", "Coy,", "McCoy")]
    {
        let half = |content, part| {
            format!(
                "<String CONTENT='{content}' SUBS_TYPE='HypPart{part}' SUBS_CONTENT='{whole}'/>"
            )
        };
        let block = format!(
            "<TextBlock>{{[a]{}<HYP/>}}{{{}[b]}}</TextBlock>",
            half(head, 1),
            half(tail, 2)
        );
        assert_eq!(read("a.xml", alto("", &block)).content(), format!("a {whole}, b"));
    }
}

#[test]
fn page_is_read_in_its_stated_order_at_one_level() {
    let file = "<PcGts><Page><ReadingOrder><OrderedGroup><OrderedGroupIndexed index='10'><RegionRefIndexed index='0' regionRef='c'/></OrderedGroupIndexed>
        <RegionRefIndexed index='2' regionRef='a'/><RegionRefIndexed index='1' regionRef='i'/></OrderedGroup></ReadingOrder>
        <TextRegion id='u'>[unlisted]</TextRegion><TextRegion id='i' type='drop-capital'>[T]</TextRegion>
        <TableRegion id='c'><TextRegion><TextLine><Word>[by]</Word><Word>[words]</Word></TextLine></TextRegion></TableRegion>
        <TextRegion id='a'><TextLine custom='readingOrder {index:1;}'>[ry]</TextLine><TextLine custom='readingOrder {index:0;}'>
        <TextEquiv index='2'><Unicode>worse</Unicode></TextEquiv><TextEquiv index='1'><Unicode>he fer¬</Unicode></TextEquiv></TextLine>[again]</TextRegion>
        <TextRegion custom='structure {type:catch-word;}'>[next]</TextRegion></Page></PcGts>";
    let file = file.replace('[', "<TextEquiv><Unicode>").replace(']', "</Unicode></TextEquiv>");
    assert_eq!(read("a.xml", file).content(), "The ferry by words unlisted");
}

#[test]
fn hocrs_words_are_read_once() {
    let file = "<html><body>menu<div class='ocr_page' title='ppageno 3; lpageno \"iv\"'><div class=ocr_header>running</div>
        <span class=ocr_header><span class=ocrx_word>Title</span></span><span class=ocr_line><span class=ocrx_word>
        <span class=ocrx_cinfo>a</span>\n<span class=ocrx_cinfo>n</span><span class=ocrx_cinfo id='lstm_choices_1'>u</span></span><span class=ocrx_word>oar</span></span></div>";
    assert_eq!(cited_units(&read("a.html", file)), "iv=Title an oar");
}

#[test]
fn the_pages_of_a_folder_can_be_one_text() {
    let [nine, ten, other] = ["{[the][passen-]}", "{[gers][sat]}", "{[alone]}"]
        .map(|lines| alto("", &format!("<TextBlock>{lines}</TextBlock>")));
    let files = [
        ("Ann_Tales/p10.xml", ten),
        ("Ann_Tales/p9.xml", nine),
        ("other/p1.xml", other),
        ("note.txt", "a".into()),
    ];
    let folder = folder(&files.each_ref().map(|(name, file)| (*name, file.as_bytes())));
    let corpus = open(&folder, json!({"join_pages": true}));
    let texts = corpus.load().unwrap();
    assert_eq!(ids(&texts), ["note", "other", "Ann_Tales"]);
    assert_eq!(
        (&*cited_units(&texts[2]), texts[2].label()),
        ("9=the passengers|10=sat", Some("Ann"))
    );
    assert_eq!(corpus.files().unwrap().len(), 4);
    assert!(
        warnings(&siglum_text::inspect(&open(&folder, json!({}))).unwrap()).contains("join_pages")
    );
}
