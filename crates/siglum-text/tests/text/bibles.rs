use serde_json::json;

use crate::{cited_units, ids, read, read_with};

pub(crate) const USFM: &str = r#"\id PSA a sample
\h Psalms
\mt1 The Psalms
\ip An introduction.
\c 3
\s1 A heading
\d For the harp.
\q1
\v 1 The \nd Lord\nd*'s \w ferry|strong="H1"\w*\f + \fr 3:1 \ft a note\f*
\q2 goes~on.\x - \xo 3:1 \xt Gen 1\x*
\s1 Another
\p \v 2-3 \va 4\va* Two \add and \+nd three\+nd*\add*.
\c 4
\p
\v 1 \wj Last.\wj* \fig a map|src="a.png" size="col" ref="4:1"\fig*
"#;

pub(crate) const OSIS: &str = "<osis><osisText><header><work><title>x</title></work></header><div type='book'><title>Psalms</title><p>An introduction.</p>
<chapter sID='c' osisID='Ps.3'/><title canonical='true'>For the harp.</title><lg><l><verse sID='a' osisID='Ps.3.1'/>The <divineName>Lord</divineName>'s<note>a note</note></l><l>ferry.<verse eID='a'/></l></lg>
<verse osisID='Ps.3.2 Ps.3.3'><w>בְּ/רֵאשִׁית</w><w>b</w> <seg type='x-variant' subType='x-1'>c</seg><seg type='x-variant' subType='x-2'>d</seg></verse></div>
<div type='book'><verse osisID='Prov.1.1'>Last.</verse></div></osisText></osis>";

#[test]
fn usfm_is_cited_by_verse() {
    let expected = "PSA.3.title=For the harp.|PSA.3.1=The Lord's ferry goes\u{A0}on.|PSA.3.2-3=Two and three.|PSA.4.1=Last.";
    for (name, file) in [
        ("a.usfm", USFM.to_owned()),
        ("a.SFM", USFM.replace('\n', "\r\n")),
        ("a.txt", USFM.to_owned()),
    ] {
        assert_eq!(cited_units(&read(name, file)), expected);
    }
    assert_eq!(
        ids(&read_with("a.usfm", USFM, json!({"split": "division"}))),
        ["a:PSA.3", "a:PSA.4"]
    );
    let kept = read_with("a.usfm", USFM, json!({"keep": ["note", "head"]}));
    assert!(kept[0].content().contains("a note") && kept[0].content().contains("Another"));
}

#[test]
fn osis_is_cited_by_verse() {
    let expected =
        "Ps.3.title=For the harp.|Ps.3.1=The Lord's ferry.|Ps.3.2-3=בְּרֵאשִׁית b c|Prov.1.1=Last.";
    assert_eq!(cited_units(&read("a.xml", OSIS)), expected);
    assert_eq!(ids(&read_with("a.xml", OSIS, json!({"split": "book"}))), ["a:Ps", "a:Prov"]);
}
