//! The table that `collate` and `stemma` start from.

use std::path::PathBuf;

use siglum_collate::{CollateSettings, Collation, collate};
use siglum_core::{Diagnostic, Kind, Result};

use crate::Input;
use crate::record::Record;
use crate::study::Study;

/// From the `inputs`, of which one alone may hold all the witnesses, or from a `table`.
pub(super) fn collated(
    study: &mut Study<'_>,
    inputs: &[Input],
    table: &Option<PathBuf>,
    lacuna: Option<usize>,
) -> Result<(Collation, Record)> {
    let mut settings = CollateSettings::default();
    settings.lacuna = lacuna.unwrap_or(settings.lacuna);
    let record = Record::of(&settings);
    ensure!(table.is_none() || inputs.is_empty(), "there are both texts and a table"; "give either {} or {}", inputs, table);
    let alone = if let [Input::Path(path)] = inputs {
        Some(path).filter(|path| path.is_file())
    } else {
        None
    };
    if let Some(path) = table.as_ref().or(alone) {
        study.outputs.keep_off(path, false)?;
        if let Some(found) = Collation::read(path, study.reading(), &settings)? {
            study.file(path)?;
            return Ok((found, record));
        } else if table.is_some() {
            let hint = "give CSV with a column for each witness, CollateX's JSON, or TEI with an apparatus";
            return Err(Diagnostic::data("this is no table of witnesses").in_file(path).mend(hint));
        }
    }
    let corpus = study.corpus("inputs", inputs)?;
    let found = collate(&corpus.load()?, &settings)?;
    // Witnesses may well be short, and alike.
    let warnings = corpus.warnings()?.into_iter();
    study.warn(warnings.filter(|warning| !matches!(warning.kind(), Kind::Short | Kind::Duplicate)));
    Ok((found, record))
}
