//! The base's text, a paragraph at a time, with the apparatus below each.

use maud::html;
use siglum_collate::Apparatus;

use crate::Report;
use crate::reuse::direction;

/// A paragraph ends at the first stop after so many words, or at twice as many.
const PARAGRAPH: usize = 70;
const MOST_READINGS: usize = 60_000;

pub(super) fn add(report: &mut Report, Apparatus { base, text, entries, .. }: &Apparatus) {
    report.heading("Text and apparatus");
    report.note(&format!("The text is that of {base}. A witness that an entry does not name agrees with it, unless it has a lacuna there."));
    let (mut start, mut rest, mut shown) = (0, &entries[..], 0);
    while start < text.len() && shown < MOST_READINGS {
        let stops = |&word: &usize| text[word].contains(['.', '?', '\n', '。', '׃', '·']);
        let longest = text.len().min(start + 2 * PARAGRAPH);
        let end = (start + PARAGRAPH..longest).find(stops).map_or(longest, |last| last + 1);
        let own;
        (own, rest) = rest.split_at(rest.partition_point(|entry| entry.words.start < end));
        let is_noted =
            |word: usize| own.binary_search_by_key(&word, |entry| entry.words.start).is_ok();
        report.add(html! {
            div.edition dir=(direction(&text[start..end].concat())) {
                p { @for (word, piece) in (start..).zip(&text[start..end]) {
                    @if is_noted(word) { sup { (word + 1) } } (piece)
                } }
                p.apparatus { @for entry in own {
                    span { b { (entry.words.start + 1) } " " @if let Some(reference) = &entry.reference { bdi { "(" (reference) ")" } " " }
                        bdi { (entry.lemma) } "] "
                        @for (at, reading) in entry.readings.iter().enumerate() {
                            @if at > 0 { "; " } bdi { (reading.text) } " "
                            bdi { @if let Some(remark) = reading.remark { i { (remark) } " " } (reading.witnesses.join(" ")) }
                        }
                    } " "
                } }
            }
        });
        (start, shown) = (end, shown + own.iter().map(|entry| entry.readings.len()).sum::<usize>());
    }
    if start < text.len() {
        report.note(&format!(
            "This page shows the first {start} of {} words. The files for the apparatus have all.",
            text.len()
        ));
    }
}
