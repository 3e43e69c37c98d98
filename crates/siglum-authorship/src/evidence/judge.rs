//! One description of the known authors, and the law that goes with it.

use std::sync::Arc;

use ndarray::{Array1, Array2, Axis, aview1};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use siglum_cluster::algebra::thin_product;
use siglum_core::progress::Stage;

use super::company::{Company, Gaps};
use super::law::{Law, Reading, Trial};
use super::letters::{Letters, Point};
use super::panel::Panel;
use super::pools::{Products, pooled};
use super::self_test::self_test;
use crate::Calibration;
use crate::constants::RIDGE;
use crate::folds::Fold;
use crate::numeric::{is_sound, median, unit_rows};
use crate::roster::Roster;
use crate::style::{Habits, Space, Tally};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Judge {
    space: Space,
    centre: Vec<f64>,
    /// A row for each author, of length 1.
    axes: Array2<f64>,
    letters: Option<Letters>,
    company: Option<Company>,
    pub(super) law: Law,
}

/// Whether a `centre` and `axes` that were read from a file are sound, for this `shape` of axes.
pub(crate) fn axes_fit(centre: &[f64], axes: &Array2<f64>, shape: (usize, usize)) -> bool {
    is_sound(aview1(centre).insert_axis(Axis(0)), (1, shape.1)) && is_sound(axes.view(), shape)
}

/// The known samples, as every panel sees them.
struct Evidence<'a> {
    space: &'a Space,
    habits: Option<&'a Habits>,
    tally: &'a Tally,
    letters: Option<(&'a Letters, &'a [Point])>,
    stage: &'a Stage,
}

/// What one panel has learnt.
struct Learnt {
    centre: Array1<f64>,
    axes: Array2<f64>,
    of_letters: Option<Array2<f32>>,
    /// With the author present, and absent.
    trials: [Vec<Trial>; 2],
}

impl Judge {
    /// Learns the authors of the `roster`, whose samples are the rows of `tally`, and tests itself. Their
    /// runs of letters are used if the tally has them.
    pub(super) fn fit(
        space: Space,
        habits: Option<Habits>,
        tally: &Tally,
        roster: &Roster,
    ) -> (Self, Calibration) {
        let (authors, terms) = (roster.authors.len(), tally.counts.ncols());
        let runs = tally.runs();
        let mut letters =
            runs.as_ref().map(|runs| Letters::new(runs, median(&tally.words), roster));
        let points = letters.iter().zip(&runs).flat_map(|(letters, runs)| letters.points(runs));
        let (points, panels) = (Vec::from_iter(points), Panel::deal(roster, &tally.fresh_words));
        let folds = panels.iter().map(|panel| panel.present.len() + panel.absent.len());
        let stage = Stage::new("holding texts out", folds.sum());
        let unlearnt = letters.clone();
        let evidence = Evidence {
            space: &space,
            habits: habits.as_ref(),
            tally,
            letters: unlearnt.as_ref().map(|letters| (letters, &points[..])),
            stage: &stage,
        };

        let samples = roster.author_of.iter().copied().enumerate();
        let mut company =
            habits.as_ref().map(|habits| Company::new(habits, tally, authors, samples));
        let (mut centre, mut axes) = (Array1::zeros(terms), Array2::zeros((authors, terms)));
        let (mut words, mut present, mut absent) = (vec![0.0; authors], Vec::new(), Vec::new());
        for panel in &panels {
            let learnt = evidence.learn(panel);
            centre.scaled_add((panels.len() as f64).recip(), &learnt.centre);
            let own_words = panel.words_of(&panel.roster.order);
            for (place, &author) in panel.authors.iter().enumerate() {
                axes.row_mut(author).assign(&learnt.axes.row(place));
                words[author] = own_words[place];
            }
            if let (Some(letters), Some(rows)) = (&mut letters, &learnt.of_letters) {
                letters.learn(&panel.authors, rows.view(), panels.len());
            }
            company.iter_mut().for_each(|company| company.compare(&panel.authors));
            [&mut present, &mut absent]
                .into_iter()
                .zip(learnt.trials)
                .for_each(|(all, own)| all.extend(own));
        }
        let law = Law::fit(space.chance(), words, roster, &present, &absent);
        let calibration = self_test(&law, &roster.authors, &present, &absent);
        (Self { space, centre: centre.to_vec(), axes, letters, company, law }, calibration)
    }

    /// Whether capitals count in runs of letters, if it reads any.
    pub(super) fn is_cased(&self) -> Option<bool> {
        self.letters.as_ref().map(|letters| letters.is_cased)
    }

    /// Sets each sample of `tally` beside every author.
    pub(super) fn read(&self, tally: &Tally, is_plain: bool) -> Vec<Reading> {
        let authors = self.axes.nrows();
        let (mut likeness, of_letters) = rayon::join(
            || {
                tally.map_blocks(authors, |block| {
                    let mut centred = self.space.points(block) - aview1(&self.centre);
                    unit_rows(&mut centred);
                    centred.dot(&self.axes.t())
                })
            },
            || {
                self.letters
                    .as_ref()
                    .zip(tally.runs())
                    .map(|(letters, runs)| (letters, letters.likeness(&runs)))
            },
        );
        if let Some((letters, own)) = of_letters {
            likeness = letters.blend(likeness, own);
        }
        let lineup = Arc::from_iter(self.law.words.iter().copied().enumerate());
        let read = |row: usize| Reading {
            lineup: Arc::clone(&lineup),
            likeness: likeness.row(row).to_owned(),
            gaps: gaps(self.company.as_ref(), tally, row, authors),
            words: tally.words[row],
            is_plain,
        };
        (0..likeness.nrows()).into_par_iter().map(read).collect()
    }

    /// How much each term of each sample adds to its likeness to an author, less that to any rival.
    pub(super) fn pulls(&self, tally: &Tally, pairs: &[(usize, Option<usize>)]) -> Array2<f64> {
        // Damping is symmetric, so it can move to the axes and leave the terms apart.
        let centre = self.space.drift.undamp(aview1(&self.centre));
        let mut terms =
            tally.map_blocks(centre.len(), |block| self.space.standardise(block) - &centre);
        let axes = self.space.drift.damp(self.axes.clone());
        for (mut row, &(author, rival)) in terms.rows_mut().into_iter().zip(pairs) {
            match rival {
                Some(rival) => row *= &(&axes.row(author) - &axes.row(rival)),
                None => row *= &axes.row(author),
            }
        }
        terms
    }

    /// Whether one that was read from a file is whole, for so many `authors` and `terms`.
    pub(super) fn fits(&self, authors: usize, terms: usize) -> bool {
        self.space.fits(terms)
            && axes_fit(&self.centre, &self.axes, (authors, terms))
            && self.letters.as_ref().is_none_or(|letters| letters.fits(authors))
            && self.company.as_ref().is_none_or(|company| company.fits(authors, terms))
            && self.law.fits(authors)
    }
}

fn gaps(company: Option<&Company>, tally: &Tally, row: usize, authors: usize) -> Gaps {
    company.map_or_else(|| Gaps::usual(authors), |company| company.gaps(tally, row))
}

impl Evidence<'_> {
    fn learn(&self, panel: &Panel) -> Learnt {
        let points = self
            .tally
            .map_rows(&panel.rows, self.tally.counts.ncols(), |block| self.space.points(block));
        let pools = pooled(&panel.pools, points.view());
        let with_pools = thin_product(pools.view(), points.t()).reversed_axes();
        let squares = points.map_axis(Axis(1), |point| point.dot(&point));
        let of_terms = Products::new(
            &panel.pools,
            with_pools.as_standard_layout().into_owned(),
            squares,
            RIDGE,
        );
        drop(points);
        let letters = self.letters.map(|(letters, points)| {
            let points = Vec::from_iter(panel.rows.iter().map(|&row| &points[row]));
            (letters, letters.products(&panel.pools, &points), points)
        });

        let test = || {
            let of_terms = of_terms.coarser(&panel.cells);
            let letters = letters
                .as_ref()
                .map(|(letters, products, _)| (letters, products.coarser(&panel.cells)));
            let of_fold = |fold: &Fold| {
                let mut likeness = of_terms.held_out(fold);
                if let Some((letters, products)) = &letters {
                    likeness = letters.blend(likeness, products.held_out(fold));
                }
                self.trials(panel, fold, &likeness)
            };
            [&panel.present, &panel.absent].map(|folds| {
                let found: Vec<_> =
                    folds.par_iter().map(|fold| self.stage.step(|| of_fold(fold))).collect();
                found.into_iter().flatten().collect()
            })
        };
        let all = &panel.roster.order;
        let (of_letters, (mixes, trials)) = rayon::join(
            || {
                letters.as_ref().map(|(letters, products, points)| {
                    letters.unmix(&panel.pools, points, &products.mixes(all))
                })
            },
            || rayon::join(|| of_terms.mixes(all), test),
        );
        Learnt {
            centre: mixes.centre.dot(&pools),
            axes: mixes.axes.dot(&pools),
            of_letters,
            trials,
        }
    }

    /// The samples that a `fold` holds out, which have this `likeness` to the authors of the `panel`.
    fn trials(&self, panel: &Panel, fold: &Fold, likeness: &Array2<f64>) -> Vec<Trial> {
        let (words, author_of) = (panel.words_of(&fold.kept), &panel.roster.author_of);
        let left = Vec::from_iter((0..words.len()).filter(|&author| words[author] > 0.0));
        let lineup =
            Arc::from_iter(left.iter().map(|&author| (panel.authors[author], words[author])));
        let company = self.habits.map(|habits| {
            let place = |row: usize| left.partition_point(|&author| author < author_of[row]);
            let samples = fold.kept.iter().map(|&row| (panel.rows[row], place(row)));
            let mut company = Company::new(habits, self.tally, left.len(), samples);
            company.compare(&Vec::from_iter(0..left.len()));
            company
        });
        let trial = |(place, &row): (usize, &usize)| {
            let reading = Reading {
                lineup: Arc::clone(&lineup),
                likeness: likeness.row(place).select(Axis(0), &left),
                gaps: gaps(company.as_ref(), self.tally, panel.rows[row], left.len()),
                words: self.tally.words[panel.rows[row]],
                is_plain: false,
            };
            (panel.authors[author_of[row]], reading)
        };
        fold.held.iter().enumerate().map(trial).collect()
    }
}
