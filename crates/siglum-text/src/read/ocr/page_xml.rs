//! PRImA's PAGE, as Transkribus, eScriptorium and OCR-D write it.

use foldhash::HashMap;
use itertools::Itertools;

use super::regions::aside_of;
use crate::read::draft::Aside;
use crate::read::pages::{Line, Page};
use crate::read::xml::Element;

/// A region's place in the reading order, and what it is.
type Standing = (usize, Option<Aside>);

pub(super) fn pages(tree: &Element) -> Vec<Page> {
    tree.descendants().filter(|inner| inner.name == "Page").map(page).collect()
}

fn page(page: &Element) -> Page {
    let mut order = Vec::new();
    page.child("ReadingOrder").into_iter().for_each(|groups| list(groups, &mut order));
    let mut regions = Vec::new();
    gather(page, &order.into_iter().zip(0..).collect(), (usize::MAX, None), &mut regions);
    regions.sort_by_key(|&(_, (rank, _))| rank);
    let mut lines = Vec::new();
    let mut initial = String::new();
    for (region, (_, aside)) in regions {
        for (text, depth) in wording(region) {
            if kind(region) == Some("drop-capital") {
                initial = text.trim().to_owned();
            } else {
                let initial =
                    if aside.is_none() { std::mem::take(&mut initial) } else { String::new() };
                lines.push(Line { text: initial + text.trim(), depth, size: 0.0, aside });
            }
        }
    }
    lines.push(Line { text: initial, ..Line::default() });
    Page { lines, ..Page::default() }
}

/// A value of the attribute `custom`, such as the `type` of `structure {type:header;}`.
fn custom<'e>(element: &'e Element, group: &str, key: &str) -> Option<&'e str> {
    let (fields, _) = element.attribute("custom")?.split_once(group)?.1.split_once('}')?;
    Some(fields.split_once(key)?.1.strip_prefix(':')?.split(';').next()?.trim())
}

fn kind(element: &Element) -> Option<&str> {
    custom(element, "structure", "type").or(element.attribute("type"))
}

/// The children by their `index`, or else as they stand.
fn in_order(parent: &Element) -> impl Iterator<Item = &Element> {
    parent.elements().sorted_by_cached_key(|child| {
        let index = child.attribute("index").or(custom(child, "readingOrder", "index"));
        index.and_then(|index| index.parse().ok()).unwrap_or(i64::MAX)
    })
}

fn list<'e>(group: &'e Element, order: &mut Vec<&'e str>) {
    order.extend(group.attribute("regionRef"));
    in_order(group).for_each(|member| list(member, order));
}

fn gather<'e>(
    parent: &'e Element,
    ranks: &HashMap<&str, usize>,
    outer: Standing,
    found: &mut Vec<(&'e Element, Standing)>,
) {
    let is_region = |it: &&Element| it.name.ends_with("Region") || it.name == "TableCell";
    for region in in_order(parent).filter(is_region) {
        let rank = region.attribute("id").and_then(|id| ranks.get(id).copied());
        let standing = (rank.unwrap_or(outer.0), kind(region).and_then(aside_of).or(outer.1));
        // A region's own text repeats that of the regions inside it.
        if region.child("TextLine").is_some() || !region.elements().any(|inner| is_region(&inner)) {
            found.push((region, standing));
        }
        gather(region, ranks, standing, found);
    }
}

/// The first of the readings that are offered.
fn reading(element: &Element) -> Option<String> {
    let first = in_order(element).find(|child| child.name == "TextEquiv")?;
    let text =
        ["Unicode", "PlainText"].into_iter().filter_map(|name| Some(first.child(name)?.text(&[])));
    text.into_iter().find(|text| !text.trim().is_empty())
}

/// The lines of a region, each with its depth. Each level repeats the text of the one below.
fn wording(region: &Element) -> Vec<(String, Option<f32>)> {
    let line = |line: &Element| {
        let words =
            || in_order(line).filter(|word| word.name == "Word").filter_map(reading).join(" ");
        let points =
            line.child("Baseline").or(line.child("Coords")).and_then(|it| it.attribute("points"));
        let depths = points.into_iter().flat_map(str::split_whitespace);
        let depth =
            depths.filter_map(|point| point.split_once(',')?.1.parse().ok()).reduce(f32::min);
        (reading(line).unwrap_or_else(words), depth)
    };
    let lines = in_order(region).filter(|child| child.name == "TextLine").map(line);
    let lines = Vec::from_iter(lines.filter(|(text, _)| !text.is_empty()));
    match reading(region).filter(|_| lines.is_empty()) {
        Some(whole) => whole.lines().map(|text| (text.to_owned(), None)).collect(),
        None => lines,
    }
}
