//! A search spread over many machines, none of which holds more than a share. It serves Siglum's
//! Python package, and may change in any release.
//!
//! The texts are numbered and dealt out to so many *shards*. The work is a series of [steps](Plan::step),
//! in each of which every shard reads its [`Letter`]s and writes more. A runner only delivers them. Words,
//! phrases and labels have a home too, the shard that their hash names. A shard asks about each of them
//! once, however often it has them, so nothing common crowds its home.
//!
//! | Steps | What they do |
//! |---|---|
//! | `count`, `sum`, `weigh` | A shard counts its words and phrases. Their homes add the counts up, and answer each shard for its own keys alone. |
//! | `join` | A phrase's postings meet at its home, and become seeds. |
//! | `judge`, `pair` | A phrase that some shard has more than 32 times stays where it is. A census of bounded size tells how far the local join would lengthen it, and only the few postings that all others are paired with travel. |
//! | `lend`, `sift` | Past 12 shards, a target's shard first borrows 21 words around each seed, which shows that most are chance. |
//! | `lend`, `align` | It borrows 69 words around each other seed. If the aligner reads past them, that target is done again with the whole source. |
//! | `cite`, `link` | A text's shard quotes its spans, and sorts them into places. |
//! | `choose`, `contract` | Connected places merge in rounds, until the edges left are few enough to send to every shard. |
//! | `gather`, `rank`, `write` | Clusters are measured at their homes, sorted and numbered, and the rows are written. |
//!
//! Nothing is broadcast but the [`Plan`]. The runner sees only a few sums, and what it needs to sort the
//! result. [`Plan::routes`] lists the kinds of letter that each step reads. This is the first step, for one text:
//!
//! ```
//! use siglum_spread::{Letter, Plan};
//!
//! let plan = Plan::new(Default::default(), Default::default(), &[], Vec::new())?.on(2);
//! let body = r#"{"number": 0, "role": null, "record": {"id": "a", "text": "Lost on Tuesday, a satchel"}}"#;
//! let text = Letter { kind: "text".into(), to: vec![0], count: 0, body: body.into() };
//! let written = plan.step("count", 0, vec![text])?;
//! assert!(written.iter().any(|letter| letter.kind == "counts"));
//! # Ok::<(), siglum_core::Diagnostic>(())
//! ```
#![forbid(unsafe_code)]

mod aligning;
mod clusters;
mod components;
mod counting;
mod crowds;
mod excerpt;
mod joining;
mod lending;
mod mail;
mod places;
mod plan;
mod remarks;
mod rows;
mod steps;
#[cfg(test)]
mod tests;

pub use mail::Letter;
pub use plan::Plan;
