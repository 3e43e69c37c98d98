//! ALTO, versions 1 to 4.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;

use super::regions::aside_of;
use crate::breaks::is_break_mark;
use crate::read::draft::Aside;
use crate::read::pages::{Line, Page};
use crate::read::xml::Element;

/// A block of text, and what the areas around it make it.
type Block<'a> = (&'a Element, Option<Aside>);

struct Reader<'a> {
    /// What the tags say of a block, by their ids.
    tags: HashMap<&'a str, Aside>,
    /// The place of each block in the stated reading order.
    ranks: HashMap<&'a str, usize>,
}

pub(super) fn pages(tree: &Element) -> Vec<Page> {
    let named = |name| tree.descendants().filter(move |inner| inner.name == name);
    let tags = named("Tags").flat_map(Element::elements);
    let tags = tags.filter_map(|tag| tag.attribute("ID").zip(aside_of(tag.attribute("LABEL")?)));
    let order = named("ElementRef")
        .filter_map(|entry| entry.attribute("REF"))
        .flat_map(str::split_whitespace);
    let reader = Reader { tags: tags.collect(), ranks: order.zip(0..).collect() };
    // Tesseract counts from 0.
    let image = |page: &Element| page.attribute("PHYSICAL_IMG_NR")?.parse::<u32>().ok();
    let first = usize::from(named("Page").any(|page| image(page) == Some(0)));
    let page = |page: &Element| Page {
        printed: page.attribute("PRINTED_IMG_NR").map(str::to_owned),
        image: image(page).map(|image| image as usize + first),
        lines: reader.lines(page),
    };
    named("Page").map(page).collect()
}

impl Reader<'_> {
    fn tagged(&self, element: &Element) -> Option<Aside> {
        element.attribute("TAGREFS")?.split_whitespace().find_map(|id| self.tags.get(id).copied())
    }

    fn gather<'e>(
        &self,
        parent: &'e Element,
        outer: (Option<Aside>, Option<usize>),
        found: &mut Vec<(Block<'e>, usize)>,
    ) {
        for child in parent.elements() {
            let margin = match child.name.as_str() {
                "TopMargin" | "BottomMargin" => Some(Aside::Furniture),
                name => name.ends_with("Margin").then_some(Aside::Note),
            };
            let aside = self
                .tagged(child)
                .or(child.attribute("TYPE").and_then(aside_of))
                .or(margin)
                .or(outer.0);
            let rank = child.attribute("ID").and_then(|id| self.ranks.get(id).copied()).or(outer.1);
            match child.name.as_str() {
                "TextBlock" => found.push(((child, aside), rank.unwrap_or(usize::MAX))),
                _ => self.gather(child, (aside, rank), found),
            }
        }
    }

    fn lines(&self, page: &Element) -> Vec<Line> {
        let mut blocks = Vec::new();
        self.gather(page, (None, None), &mut blocks);
        blocks.sort_by_key(|&(_, rank)| rank);
        let mut lines: Vec<Line> = Vec::new();
        for (block, aside) in chained(&Vec::from_iter(blocks.into_iter().map(|(block, _)| block))) {
            for line in block.elements().filter(|line| line.name == "TextLine") {
                let aside = self.tagged(line).or(aside);
                let text = wording(line, lines.last_mut().filter(|last| last.aside == aside));
                let depth = line.attribute("VPOS").and_then(|top| top.parse().ok());
                lines.push(Line { text, depth, size: 0.0, aside });
            }
        }
        lines
    }
}

/// The blocks, each followed by the one that it names as the next.
fn chained<'e>(blocks: &[Block<'e>]) -> Vec<Block<'e>> {
    let places = HashMap::from_iter(
        blocks.iter().zip(0..).filter_map(|((block, _), at)| Some((block.attribute("ID")?, at))),
    );
    let next = |&at: &usize| places.get(blocks[at].0.attribute("IDNEXT")?).copied();
    let named = HashSet::from_iter((0..blocks.len()).filter_map(|at| next(&at)));
    let (mut order, mut seen) = (Vec::new(), HashSet::default());
    // Blocks that name one another in a circle come last.
    for first in (0..blocks.len()).sorted_by_key(|at| named.contains(at)) {
        let chain = std::iter::successors(Some(first), next).take_while(|&at| seen.insert(at));
        order.extend(chain.map(|at| blocks[at]));
    }
    order
}

/// A broken word's first half ends in a soft hyphen. Where the file gives the word whole, the line
/// `before` is mended to fit it.
fn wording(line: &Element, mut before: Option<&mut Line>) -> String {
    let mut text = String::new();
    for element in line.elements() {
        let content = element.attribute("CONTENT").unwrap_or_default();
        let part = element.attribute("SUBS_TYPE");
        match element.name.as_str() {
            "String" => text.extend([" ", content]),
            _ if element.name != "HYP" => continue,
            _ => {}
        }
        if part == Some("HypPart1") || element.name == "HYP" {
            text.truncate(text.trim_end_matches(is_break_mark).len());
            text.push('\u{AD}');
        }
        let whole = element.attribute("SUBS_CONTENT").filter(|_| part == Some("HypPart2"));
        if let Some((whole, before)) =
            whole.zip(before.take()).filter(|(_, it)| it.text.ends_with('\u{AD}'))
        {
            let is_sign = |sign: char| !sign.is_alphanumeric();
            if let Some(head) =
                whole.trim_matches(is_sign).strip_suffix(content.trim_matches(is_sign))
            {
                let last =
                    before.text.rsplit(' ').next().unwrap_or_default().trim_start_matches(is_sign);
                let head = format!("{head}\u{AD}");
                before.text.replace_range(before.text.len() - last.len().., &head);
            }
        }
    }
    text
}
