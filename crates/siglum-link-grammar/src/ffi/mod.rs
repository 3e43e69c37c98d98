//! Everything that touches the C library. No pointer leaves this module.

mod dictionary;
mod library;
mod sentence;

use std::ffi::{CStr, c_char};

pub(crate) use dictionary::Dictionary;
pub(crate) use sentence::parse;

/// Copies a string that the library owns; a null pointer gives an empty one.
///
/// # Safety
/// `text` must be null or point to a NUL-terminated string.
unsafe fn copy_string(text: *const c_char) -> String {
    if text.is_null() {
        return String::new();
    }
    // SAFETY: the caller's promise. The library may cut a long word inside a character, so lossy.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
}
