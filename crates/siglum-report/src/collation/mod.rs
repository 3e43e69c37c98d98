//! Reports on the witnesses of one text.

mod edition;
mod stemma;
mod table;

use siglum_collate::{Agreement, Apparatus, Collation};

use crate::Report;
use crate::charts::{Values, heat_map};

impl Report {
    /// The stemma, the witnesses' agreement, the base's text with its `apparatus`, and the `table` itself.
    pub fn collation(table: &Collation, apparatus: &Apparatus) -> Self {
        let mut report = Self::new("collation", table.summary(), &table.warnings);
        let (sigla, mut order) = (table.sigla(), table.sigla());
        let found = siglum_collate::stemma(table, None);
        report.heading("Stemma");
        match &found {
            Ok(found) => {
                report.note(&found.summary());
                found.warnings.iter().for_each(|warning| report.note(&format!("Note: {warning}.")));
                stemma::add_figure(&mut report, found);
                order = stemma::witnesses_in_order(found);
            }
            Err(reason) => report.note(&format!("There is none, since {}.", reason.problem())),
        }
        let places = Vec::from_iter(
            order.iter().map(|siglum| sigla.partition_point(|other| other < siglum)),
        );

        report.heading("Agreement");
        let agreement = table.agreement();
        let differing = |a: usize, b: usize| {
            let Agreement { compared, agreed, .. } = agreement[places[a]][places[b]];
            (compared > 0).then(|| 1.0 - agreed as f64 / compared as f64)
        };
        let caption = "The share of the variations at which two witnesses differ, of those at which both can be read. \
                       The darker a cell, the more they agree. Spellings do not count.";
        report.figure("agreement", caption, heat_map(&order, differing, Values::Distances));

        edition::add(&mut report, apparatus);
        table::add(&mut report, table, &places);
        report
    }
}
