//! Every place of a query's words, counted exactly and listed as far as is asked.

mod count;
mod found;
mod list;
pub(super) mod places;
pub(super) mod query;
mod settings;

pub use self::found::{Concordance, FormCount, GroupCount, Hit, TextCount};
pub(crate) use self::list::find;
pub(crate) use self::query::Query;
pub use self::settings::{ConcordanceSettings, HitOrder};
