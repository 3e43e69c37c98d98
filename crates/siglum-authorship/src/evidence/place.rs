//! Where a text lies among an author's own, and what the material cannot decide.

use serde::Serialize;
use siglum_core::wording::counted;

use super::{Model, Reading};
use crate::{AuthorTest, Calibration};

/// Where a questioned text lies among the known texts, as seen from one author.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Place {
    /// Its likeness to the author: about 1 for an author's own texts in this corpus, and 0 for other
    /// authors'. [`AuthorTest`] has the known texts' on the same scale.
    pub likeness: f64,
    /// That comparison in a sentence.
    pub summary: String,
    /// What these texts cannot decide, each in a sentence. The ratio allows for it already.
    pub limits: Vec<String>,
}

impl Reading {
    /// Whether the material can rule an author out, and whether it can show that they wrote the text.
    /// One work cannot, if no other author of its genre is known.
    pub(crate) fn can_decide(&self, author: usize, has_one_work: bool) -> [bool; 2] {
        [!self.gaps.is_remote(author), !(has_one_work && self.gaps.is_isolated(author))]
    }
}

impl Model {
    pub(crate) fn place(
        &self,
        reading: &Reading,
        author: usize,
        calibration: &Calibration,
    ) -> Place {
        let (name, test) =
            (&calibration.confusion.authors[author], calibration.by_author.get(author));
        let likeness = self.law_for(reading).relative(reading, author);
        let remote = format!(
            "It is as far from {name}'s known texts as another genre is, so little likeness does not \
             rule {name} out."
        );
        let isolated = format!(
            "The commonest words set {name} as far from every other known author as a genre would, so some of the likeness may be the genre's."
        );
        let lone = format!(
            "{name} is known from one work, whose subject cannot be told from their style."
        );
        let plain = "It is from another kind of edition than the known texts, so only its words were judged.";
        let limits = [
            (reading.gaps.is_remote(author), remote),
            (reading.gaps.is_isolated(author) && !reading.gaps.is_remote(author), isolated),
            (test.is_some_and(|test| test.held_out == 0), lone),
            (reading.is_plain, plain.to_owned()),
        ];
        let limits =
            limits.into_iter().filter_map(|(holds, limit)| holds.then_some(limit)).collect();
        Place { likeness, summary: summary(likeness, name, test), limits }
    }
}

fn summary(likeness: f64, name: &str, test: Option<&AuthorTest>) -> String {
    let below = |known: &[f64]| known.partition_point(|&other| other < likeness);
    let own = test.filter(|test| !test.own_likeness.is_empty()).map(|test| {
        let texts = format!("the {} by {name}", counted(test.held_out, "known text"));
        match below(&test.own_likeness) {
            0 => format!("less like {name} than any of {texts}"),
            all if all == test.own_likeness.len() => {
                format!("more like {name} than any of {texts}")
            }
            _ => format!("within the range of {texts}"),
        }
    });
    let others =
        test.map(|test| &test.others_likeness).filter(|known| !known.is_empty()).map(|known| {
            match below(known) {
                all if all == known.len() => "any known text by another author".to_owned(),
                some => {
                    format!("{}% of the known texts by other authors", 100 * some / known.len())
                }
            }
        });
    match (own, others) {
        (Some(own), Some(others)) => format!("It is {own}, and more like {name} than {others}."),
        (Some(own), None) => format!("It is {own}."),
        (None, Some(others)) => format!("It is more like {name} than {others}."),
        (None, None) => {
            format!("Its likeness to {name} is {:.0}% of an author's usual one.", likeness * 100.0)
        }
    }
}
