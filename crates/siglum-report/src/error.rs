/// Why a result could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ReportError {
    #[error("the text {id:?} is not the one in the result; pass the same texts, in the same order")]
    OtherText { id: String },
    #[error("no text has a metadata column {column:?} to colour by; choose from {available}")]
    NoColumn { column: String, available: String },
}
