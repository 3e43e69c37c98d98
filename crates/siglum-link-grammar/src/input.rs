//! The gate before the C library, which aborts on empty input and corrupts its heap on long input.

use std::ffi::CString;

use crate::Skip;

const MAX_BYTES: usize = 4096;

/// A sentence that is safe to hand to the C library.
#[derive(Debug)]
pub(crate) struct Checked(CString);

impl Checked {
    /// Turns each run of white space and control characters into one space, and applies the limits.
    pub(crate) fn new(sentence: &str, max_words: usize) -> Result<Self, Skip> {
        let pieces = sentence.split(|c: char| c.is_whitespace() || c.is_control());
        let mut clean = String::new();
        let mut words = 0;
        for piece in pieces.filter(|piece| !piece.is_empty()) {
            if !clean.is_empty() {
                clean.push(' ');
            }
            if clean.len() + piece.len() > MAX_BYTES {
                return Err(Skip::TooLong);
            }
            clean.push_str(piece);
            words += usize::from(piece.chars().any(char::is_alphanumeric));
        }
        if words > max_words {
            return Err(Skip::TooLong);
        }
        CString::new(clean).ok().filter(|_| words > 0).map(Self).ok_or(Skip::Empty)
    }

    pub(crate) fn as_c_str(&self) -> &std::ffi::CStr {
        &self.0
    }
}
