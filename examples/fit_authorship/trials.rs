//! Known and questioned texts whose authors are known, set as scholars' questions are.

use std::collections::BTreeMap;
use std::path::Path;

use siglum::{Corpus, ReadSettings, Text};

use crate::Result;

pub(crate) struct Trial {
    pub(crate) known: Vec<Text>,
    pub(crate) asked: Vec<Text>,
    /// Whether only the author of the first known text is tested.
    pub(crate) is_for_first: bool,
}

/// A text, and where each of its words starts and the last one ends.
struct Work {
    text: Text,
    starts: Vec<usize>,
}

impl Work {
    fn new(text: Text) -> Self {
        let starts = text.words().map(|word| word.start).chain([text.body().end]).collect();
        Self { text, starts }
    }

    /// Up to `count` passages of `length` words that do not overlap, evenly spread through it.
    fn passages(&self, author: &str, count: usize, length: usize) -> Vec<Text> {
        let words = self.starts.len() - 1;
        let (count, length) = (count.min((words / length).max(1)), length.min(words));
        let passage = |number: usize| {
            let first = words * (2 * number + 1) / (2 * count) - length / 2;
            let span = self.starts[first]..self.starts[(first + length).min(words)];
            Text::new(format!("{} {number}", self.text.id()), &self.text.content()[span])
                .with_label(author)
        };
        (0..count).map(passage).collect()
    }
}

/// Few and many authors, known from one work or two, in few and many passages of every length. The texts
/// asked about are from another work, by those authors and by as many strangers.
pub(crate) fn of_works(folder: &Path) -> Result<Vec<Trial>> {
    let mut by_author = BTreeMap::<_, Vec<Work>>::new();
    for text in Corpus::open([folder], &ReadSettings::default())?.load()? {
        by_author
            .entry(text.label().unwrap_or_default().to_owned())
            .or_default()
            .push(Work::new(text));
    }
    let authors = Vec::from_iter(by_author.into_iter().filter(|(_, works)| works.len() >= 3));
    if authors.len() < 4 {
        return Err(format!("{} needs four authors of three works each", folder.display()).into());
    }
    // The known works of an author, and the passages of each, by the authors in turn.
    let shapes: [(usize, &[usize]); 4] = [(2, &[1]), (2, &[3]), (1, &[8]), (2, &[20, 10, 3, 1])];
    let mut trials = Vec::new();
    for length in [150, 1000, 3000, 5000, 50_000] {
        for (works, counts) in shapes {
            for wanted in [3, 6, 12, 17] {
                let (number, present) = (trials.len(), wanted.min(authors.len() * 2 / 3));
                let chosen = authors.iter().cycle().skip(number * 7 % authors.len());
                let (mut known, mut asked) = (Vec::new(), Vec::new());
                for (place, (name, own)) in chosen.take(authors.len().min(2 * present)).enumerate()
                {
                    let work = |at: usize| &own[(number + at) % own.len()];
                    asked.extend(work(0).passages(name, 4, length));
                    for at in (1..=works).filter(|_| place < present) {
                        known.extend(work(at).passages(name, counts[place % counts.len()], length));
                    }
                }
                trials.push(Trial { known, asked, is_for_first: false });
            }
        }
    }
    Ok(trials)
}

/// An author's passages in one genre.
struct Shelf {
    author: &'static str,
    genre: &'static str,
    passages: Vec<Text>,
}

fn shelves(library: &Path) -> Result<Vec<Shelf>> {
    let shelf = |line: &'static str| {
        let [author, genre, works] =
            <[_; 3]>::try_from(Vec::from_iter(line.split('\t'))).map_err(|_| line)?;
        let files = works.split(' ').map(|work| library.join(format!("{author}.{work}.tess")));
        let works = Corpus::open(files, &ReadSettings::default())?.load()?;
        let count = 5_usize.div_ceil(works.len());
        let cut = works.into_iter().flat_map(|work| Work::new(work).passages(author, count, 3000));
        Ok(Shelf { author, genre, passages: cut.take(5).collect() })
    };
    include_str!("latin_genres.tsv").lines().skip(1).map(shelf).collect()
}

/// One candidate at a time, by kind of trial. The strangers write in the genre that is asked about.
pub(crate) fn of_genres(library: &Path) -> Result<BTreeMap<&'static str, Vec<Trial>>> {
    let (shelves, mut trials) = (shelves(library)?, BTreeMap::<_, Vec<Trial>>::new());
    for (number, own) in shelves.iter().enumerate().filter(|(_, own)| own.passages.len() >= 4) {
        for asked in shelves.iter().filter(|asked| asked.author == own.author) {
            let peers = shelves
                .iter()
                .filter(|peer| peer.genre == asked.genre && peer.author != own.author);
            let peers = Vec::from_iter(peers);
            let Some(&peer) = peers.get(number % peers.len().max(1)) else { continue };
            let (known, genuine) = match own.genre == asked.genre {
                true => own.passages.split_at(own.passages.len() - 1),
                false => (&own.passages[..], &asked.passages[..]),
            };
            let mut add = |kind, strangers: &[&Shelf], has_genre: bool, most: usize| {
                let is_known = |other: &&Shelf| {
                    other.author != own.author
                        && strangers.iter().all(|stranger| stranger.author != other.author)
                        && (has_genre || other.genre != asked.genre)
                };
                let others =
                    (0..shelves.len()).map(|at| &shelves[(number + 5 * at) % shelves.len()]);
                let others = others.filter(is_known).take(most).flat_map(|other| &other.passages);
                let foreign =
                    strangers.iter().flat_map(|stranger| stranger.passages.iter().take(3));
                let (known, asked) = (known.iter().chain(others), genuine.iter().chain(foreign));
                let trial = Trial {
                    known: known.cloned().collect(),
                    asked: asked.cloned().collect(),
                    is_for_first: true,
                };
                trials.entry(kind).or_default().push(trial);
            };
            if own.genre == asked.genre {
                add("with others of the genre", &[peer], true, shelves.len());
                add("alone in the genre", &peers, false, shelves.len());
                add("alone in the genre", &peers, false, 4);
            } else {
                add("known from another genre", &[peer], true, shelves.len());
                add("known from another genre", &[peer], false, 12);
            }
        }
    }
    Ok(trials)
}
