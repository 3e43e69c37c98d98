//! Measures the defaults on a folder of long texts named `Author_Title`, about three an author:
//! `cargo run --release --example authorship_quality FOLDER`.

use std::collections::BTreeMap;
use std::error::Error;

use siglum::authorship::{ClusterMethod, ClusterSettings, Verdict, attribute, cluster, verify};
use siglum::cluster::Linkage;
use siglum::distance::Distance;
use siglum::text::words;
use siglum::{Corpus, ReadSettings, Text};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PASSAGE: usize = 5000;
const FOLDS: usize = 3;

fn main() -> Result<()> {
    let folder = std::env::args().nth(1).ok_or("name a folder of labelled texts")?;
    let texts = Corpus::open([folder], &ReadSettings::default())?.load()?;
    println!(
        "texts\tARI\tcosine Delta\tARI, uneven, no k\tnearest\tnamed\trefused\taccepted\tfalsely"
    );
    measure("whole", &texts)?;
    for percent in [20, 50, 80] {
        let passages: Vec<_> = texts.iter().map(|text| passage(text, percent)).collect();
        measure(&format!("at {percent}%"), &passages)?;
    }
    Ok(())
}

/// The words that follow the point so many `percent` into `text`.
fn passage(text: &Text, percent: usize) -> Text {
    let body = text.body_text();
    let rest = &body[body.floor_char_boundary(body.len() * percent / 100)..];
    let spans: Vec<_> = words(rest).skip(1).take(PASSAGE).collect();
    let kept =
        spans.first().zip(spans.last()).map_or(rest, |(first, last)| &rest[first.start..last.end]);
    Text::new(text.id(), kept)
}

fn measure(name: &str, texts: &[Text]) -> Result<()> {
    let mut by_author: BTreeMap<_, Vec<&Text>> = BTreeMap::new();
    texts.iter().for_each(|text| by_author.entry(text.label()).or_default().push(text));
    let authors: Vec<_> = by_author.into_values().collect();

    let mut given = ClusterSettings::default();
    given.k = Some(authors.len());
    let mut baseline = given.clone();
    (baseline.method, baseline.distance) = (ClusterMethod::Tree, Distance::CosineDelta);
    (baseline.linkage, baseline.terms.most_frequent) = (Linkage::WardD, Some(2000));
    let uneven =
        authors.iter().enumerate().flat_map(|(place, works)| works.iter().take(place % 3 + 1));
    let mut figures = vec![
        ari(texts.iter(), &given)?,
        ari(texts.iter(), &baseline)?,
        ari(uneven.copied(), &ClusterSettings::default())?,
    ];
    figures.extend(open_set(&authors)?);
    println!("{name}{}", figures.iter().map(|figure| format!("\t{figure:.2}")).collect::<String>());
    Ok(())
}

fn ari<'a>(texts: impl Iterator<Item = &'a Text>, settings: &ClusterSettings) -> Result<f64> {
    let found = cluster(&Corpus::from_texts(texts.cloned())?, settings)?;
    Ok(found.validity.ok_or("name the files Author_Title.txt")?.ari)
}

/// Each fold questions one work of every author, and leaves a third of the authors unknown.
fn open_set(authors: &[Vec<&Text>]) -> Result<[f64; 5]> {
    let authors: Vec<_> = authors.iter().filter(|works| works.len() >= FOLDS).collect();
    let [mut nearest, mut named, mut refused, mut accepted, mut falsely] =
        [const { Vec::new() }; 5];
    for fold in 0..FOLDS {
        let present = || authors.iter().enumerate().filter(|(place, _)| place % FOLDS != fold);
        let known = present()
            .flat_map(|(_, works)| works.iter().filter(|work| work.id() != works[fold].id()));
        let known = Corpus::from_texts(known.map(|&text| text.clone()))?;
        let questioned = Corpus::from_texts(authors.iter().map(|works| works[fold].clone()))?;
        let judged = attribute(&known, &questioned, &Default::default())?.texts;
        let verified = verify(&known, &questioned, &Default::default())?.texts;
        for (judged, verified) in judged.iter().zip(verified) {
            let (truth, best) = (judged.text.label.as_deref(), &verified.candidates[0]);
            let passes = best.verdict == Verdict::Accepted;
            if present().any(|(_, works)| works[0].label() == truth) {
                nearest.push(Some(judged.nearest.as_str()) == truth);
                named.push(judged.author.as_deref() == truth);
                accepted.push(passes && Some(best.author.as_str()) == truth);
            } else {
                refused.push(judged.author.is_none());
                falsely.push(passes);
            }
        }
    }
    let share = |outcomes: Vec<bool>| {
        outcomes.iter().filter(|&&yes| yes).count() as f64 / outcomes.len() as f64
    };
    Ok([nearest, named, refused, accepted, falsely].map(share))
}
