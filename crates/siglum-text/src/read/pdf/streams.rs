//! What the library leaves unchecked: that a file is whole, and how far it unpacks.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use flate2::bufread::ZlibDecoder;
use hayro_interpret::hayro_syntax::Filter;
use hayro_interpret::hayro_syntax::object::{Array, Stream};
use hayro_interpret::hayro_syntax::page::Page;
use memchr::memmem;
use siglum_core::Result;

use crate::read::unpack::LARGEST_FILE;
use crate::refusals;

/// Readers look this far from the end for its mark.
const TAIL: usize = 4096;
/// A stream's dictionary is seldom longer.
const DICTIONARY: usize = 1024;
/// A stream may be packed again.
const MOST_PACKINGS: usize = 4;

pub(super) fn check(path: &Path, bytes: &[u8]) -> Result<()> {
    let end = bytes.iter().rposition(|byte| !b"\0 \r\n".contains(byte)).map_or(0, |last| last + 1);
    if memmem::find(&bytes[end.saturating_sub(TAIL)..end], b"%%EOF").is_none() {
        return Err(refusals::damaged(path, "PDF", "its end is missing"));
    }
    let mut unpacked = 0;
    for start in memmem::find_iter(bytes, b"stream").filter(|&at| !bytes[..at].ends_with(b"end")) {
        let before = &bytes[start.saturating_sub(DICTIONARY)..start];
        let dictionary = &before[memmem::rfind(before, b"obj").unwrap_or(0)..];
        // Pictures are never unpacked.
        if memmem::find(dictionary, b"/Height").is_some()
            && memmem::find(dictionary, b"/Image").is_some()
        {
            continue;
        }
        let mut stream: Box<dyn BufRead> =
            Box::new(bytes[start + b"stream".len()..].trim_ascii_start());
        let mut packings = 0;
        while packings < MOST_PACKINGS && stream.fill_buf().is_ok_and(is_zlib) {
            stream = Box::new(BufReader::new(ZlibDecoder::new(stream)));
            packings += 1;
        }
        let mut stream = stream.take(LARGEST_FILE + 1);
        if packings > 0 {
            // Whether it is sound matters only if a page needs it.
            _ = io::copy(&mut stream, &mut io::sink());
            unpacked += LARGEST_FILE + 1 - stream.limit();
        }
        if unpacked > LARGEST_FILE {
            return Err(refusals::too_large(path, "unpacks to", LARGEST_FILE));
        }
    }
    // The library's buffers double as they grow, and it keeps each page's.
    refusals::require_room(path, 2 * unpacked)
}

fn is_zlib(bytes: &[u8]) -> bool {
    bytes
        .first_chunk()
        .is_some_and(|&head: &[u8; 2]| head[0] & 0x0F == 8 && u16::from_be_bytes(head) % 31 == 0)
}

/// Whether all that the page names as its contents is there. The library reads what it can.
pub(super) fn is_whole(page: &Page<'_>) -> bool {
    const CONTENTS: &[u8] = b"Contents";
    let is_sound = |stream: Stream<'_>| {
        let packed = stream.raw_data();
        let unpack =
            || io::copy(&mut ZlibDecoder::new(&*packed).take(LARGEST_FILE), &mut io::sink());
        // Some programs leave the checksum out.
        let fails = |fault: io::Error| fault.kind() != ErrorKind::UnexpectedEof;
        match stream.filters()[..] {
            [Filter::FlateDecode] => packed.is_empty() || !unpack().is_err_and(fails),
            _ => stream.decoded().is_ok(),
        }
    };
    match (page.raw().get::<Stream<'_>>(CONTENTS), page.raw().get::<Array<'_>>(CONTENTS)) {
        (Some(stream), _) => is_sound(stream),
        (_, Some(all)) => {
            all.iter::<Stream<'_>>().map(is_sound).filter(|&it| it).count()
                == all.raw_iter().count()
        }
        _ => page.raw().get_ref(CONTENTS).is_none(),
    }
}
