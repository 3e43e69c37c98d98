//! Bytes to text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use siglum_core::{Diagnostic, Result, message, setting};

use super::lines::line_at;
use super::settings::encoding_named;
use super::unpack::{self, LARGEST_FILE};
use super::{signature, xml};
use crate::{ReadSettings, refusals};

/// Reads a whole file as text, unpacked and less its byte-order mark. Line ends are untouched.
///
/// # Errors
/// If the file is unreadable, over 1 GiB, not text, or not in the settings' encoding.
pub fn read_to_string(path: impl AsRef<Path>, settings: &ReadSettings) -> Result<String> {
    let path = path.as_ref();
    text_of(path, &unpack::unpacked(path, read_bytes(path)?)?, settings)
}

/// For a file that must be text, and no document.
pub(super) fn text_of(path: &Path, bytes: &[u8], settings: &ReadSettings) -> Result<String> {
    signature::refuse_documents(path, bytes)?;
    if signature::of_bytes(path, bytes).is_some() {
        let error = Diagnostic::data("this is a document or a ZIP archive, where text is needed");
        return Err(error.in_file(path).mend("export it as CSV or plain text (.txt)"));
    }
    decode(path, bytes, None, settings)
}

pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let unreadable = |cause| Diagnostic::unreadable(path, cause);
    let within_limit = |bytes| match bytes {
        ..=LARGEST_FILE => Ok(bytes as usize),
        _ => Err(refusals::too_large(path, "holds", LARGEST_FILE)),
    };
    let file = File::open(path).map_err(unreadable)?;
    let length = within_limit(file.metadata().map_err(unreadable)?.len())?;
    refusals::require_room(path, length as u64)?;
    let mut bytes = Vec::with_capacity(length + 1);
    // A pipe has no length to check beforehand.
    file.take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    within_limit(bytes.len() as u64)?;
    Ok(bytes)
}

/// A byte-order mark decides, then the encoding named for this file `alone`. A file's own
/// declaration, and after it the settings, are for bytes that are not UTF-8.
pub(super) fn decode(
    path: &Path,
    bytes: &[u8],
    alone: Option<&'static Encoding>,
    settings: &ReadSettings,
) -> Result<String> {
    let given = settings.encoding.as_deref().map(encoding_named).transpose()?;
    let is_utf8 = || Encoding::utf8_valid_up_to(bytes) == bytes.len();
    let other = declared(bytes).filter(|&declared| declared != UTF_8).or(given);
    let encoding =
        alone.or(other.filter(|other| !other.is_ascii_compatible() || !is_utf8())).unwrap_or(UTF_8);
    let (text, encoding, failed) = encoding.decode(bytes);
    // UTF-16 without its mark passes for UTF-8 that is full of NULs.
    let nuls = text.bytes().take(256).filter(|&byte| byte == 0).count();
    if failed || nuls * 8 > text.len().min(256) {
        let line = line_at(&text, text.find(['\u{FFFD}', '\0']).unwrap_or(0));
        let hint = message!(
            "save the file as UTF-8, or name its encoding with {} (such as windows-1252 or utf-16le)",
            setting("encoding")
        );
        return Err(
            refusals::malformed(path, line, format!("not valid {}", encoding.name())).mend(hint)
        );
    }
    Ok(text.into_owned())
}

/// A declaration that could be read as ASCII is not in UTF-16, whatever it says.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    bytes.trim_ascii_start().strip_prefix(b"<")?;
    let name = xml::declared_encoding(bytes);
    #[cfg(feature = "html")]
    let name = name.or_else(|| super::html::declared_encoding(bytes));
    encoding_named(&name?).ok().map(Encoding::output_encoding)
}
