use serde::{Deserialize, Serialize};

/// How a report looks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ReportSettings {
    /// The metadata column that colours the texts in trees and maps. By default it is the label,
    /// or the cluster if no text has one.
    pub colour_by: Option<String>,
}
