//! What an error prints, and its exit status.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use siglum::authorship::AuthorshipError;
use siglum::cluster::ClusterError;
use siglum::features::FeatureError;
use siglum::search::SearchError;

use crate::sheet::printable;

pub(crate) fn report(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(io::stderr(), "error: {}", printable(&error.to_string()));
    ExitCode::from(if is_setting(error) { 2 } else { 1 })
}

/// Whether the library refused an option's value, which is wrong usage and not bad data.
fn is_setting(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(FeatureError::Setting { .. }))
        || matches!(error.downcast_ref(), Some(SearchError::Setting { .. }))
        || matches!(
            error.downcast_ref(),
            Some(
                AuthorshipError::Setting { .. }
                    | AuthorshipError::Feature(FeatureError::Setting { .. })
                    | AuthorshipError::Cluster(ClusterError::Setting { .. })
            )
        )
}
