//! One module for each job: its settings, its work and its tables.

mod align;
mod attribute;
mod changes;
mod classifier;
mod cluster;
mod collate;
mod concordance;
mod consensus;
mod cross_validate;
mod datasets;
mod distances;
mod evaluate;
mod frequencies;
mod index;
mod inspect;
mod map;
mod material;
mod problems;
mod rolling;
mod search;
mod sides;
mod stemma;
mod train;
mod verify;
mod witnesses;
mod zeta;

use clap::Subcommand;
use serde::{Deserialize, Serialize};

pub use self::index::IndexAction;
use crate::study::Task;

macro_rules! jobs {
    ($($module:ident::$job:ident { has_report: $has_report:literal }),* $(,)?) => {
        $(pub use self::$module::$job;)*

        /// Any one job with its settings.
        #[derive(Clone, Debug, PartialEq, Subcommand, Serialize, Deserialize)]
        #[serde(tag = "job", rename_all = "kebab-case")]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "a comment here would replace the job's own in the help")]
        pub enum Job {
            $($job($job),)*
        }

        $(impl From<$job> for Job {
            fn from(job: $job) -> Self {
                Self::$job(job)
            }
        })*

        impl Job {
            /// Whether each job has a report, in the order of the variants.
            pub(crate) const HAVE_REPORTS: &[bool] = &[$($has_report),*];

            /// Its work, and whether it has a report.
            pub(crate) fn task(&self) -> (&dyn Task, bool) {
                match self {
                    $(Self::$job(job) => (job, $has_report),)*
                }
            }
        }
    };
}

// In the order of the help.
jobs! {
    inspect::Inspect { has_report: false },
    cluster::Cluster { has_report: true },
    consensus::Consensus { has_report: true },
    attribute::Attribute { has_report: true },
    cross_validate::CrossValidate { has_report: true },
    verify::Verify { has_report: true },
    rolling::Rolling { has_report: true },
    zeta::Zeta { has_report: true },
    frequencies::Frequencies { has_report: false },
    distances::Distances { has_report: true },
    map::Map { has_report: true },
    align::Align { has_report: true },
    train::Train { has_report: false },
    evaluate::Evaluate { has_report: false },
    search::Search { has_report: true },
    concordance::Concordance { has_report: true },
    collate::Collate { has_report: true },
    stemma::Stemma { has_report: true },
    index::Index { has_report: false },
    datasets::Datasets { has_report: false },
}
