//! Names and words for formats that go by lines.

/// Text with no line end, tab or other control character.
pub(super) fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
