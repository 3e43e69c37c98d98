//! The result, as a letter of JSON for each row. Rows sort by `order` as in a local search.

use serde_json::{Value, json};
use siglum_core::Result;
use siglum_text::CharOffsets;

use crate::clusters::{Members, numbered};
use crate::components::Label;
use crate::mail::{Mail, Post, grouped, missing};
use crate::places::Place;
use crate::{Plan, counting};

pub(crate) fn write(plan: &Plan, mail: &Mail, post: &mut Post) -> Result<()> {
    let (clusters, mut passages) = (numbered(mail)?, Vec::new());
    let mut send = |kind, row: Value| post.raw(kind, Vec::new(), row.to_string().into());
    for (label, members) in mail.items::<(Label, Members)>("members")? {
        let (cluster, size) = clusters.get(&label).ok_or_else(|| missing("a cluster"))?;
        for (found, citations) in members.matches {
            let end = |side: usize| {
                let (span, citation) = (&found.ends[side].span, &citations[side]);
                json!({
                    "id": span.id,
                    "start": citation.code_points.start,
                    "end": citation.code_points.end,
                    "refs": span.cited_units(),
                    "text": citation.quotation,
                    "fields": citation.fields,
                })
            };
            let row = json!({
                "order": String::from_iter(found.key.iter().map(|&byte| char::from(byte))),
                "score": found.score,
                "similarity": found.similarity,
                "cluster": cluster,
                "source": end(0),
                "target": end(1),
                "pieces": found.pieces,
                "directed": u8::from(found.directed),
            });
            send("match", row);
        }
        passages
            .extend(members.passages.into_iter().map(|it| (it.label.text, (it, cluster, size))));
    }
    let texts = counting::texts(plan, mail)?.0;
    for (number, passages) in grouped(passages) {
        let (text, _) = texts.get(&number).ok_or_else(|| missing("a text"))?;
        let offsets = CharOffsets::new(text.content());
        for (Place { span, date, .. }, cluster, size) in passages {
            let by_date =
                (size.dated > 1).then(|| date.map_or(json!([i32::MAX]), |it| json!(it.order())));
            let row = json!({
                "order": by_date,
                "number": number,
                "cluster": cluster,
                "size": size.texts,
                "begin": offsets.at(span.start),
                "end": offsets.at(span.end),
                "text": text.content().get(span.range()).ok_or_else(|| missing("that text"))?,
                "locs": (!text.units().is_empty()).then(|| text.locs(span.range())),
                "refs": (!span.refs.is_empty()).then_some(&span.refs),
            });
            send("passage", row);
        }
    }
    Ok(())
}
