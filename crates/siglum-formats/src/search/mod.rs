//! The files of passim and of PAN's text alignment task.

mod gapped;
mod gephi;
mod pan;
mod passim;

pub use gephi::{gephi_borrowings, gephi_parties};
pub use pan::{pan_detections, read_pan_pairs};
pub use passim::{passim_clusters, passim_pairs};
