//! The real corpora, and the downloader against a server on loopback.

mod corpora;
#[cfg(feature = "download")]
mod download;
