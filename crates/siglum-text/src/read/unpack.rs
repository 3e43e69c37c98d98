//! gzip, within the limit on a file's size.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::GzDecoder;
use siglum_core::Result;

use crate::refusals;

pub(super) const LARGEST_FILE: u64 = 1 << 30;

/// More than this is measured before it is held, so that a bomb costs no memory.
const HELD_UNMEASURED: u64 = 1 << 26;

pub(super) fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1F, 0x8B])
}

/// A gzip file's members in turn. Tapes and some archivers pad them with zeros, which the library's
/// own reader of several takes for damage.
struct Members<R: BufRead>(Option<GzDecoder<R>>);

impl<R: BufRead> Members<R> {
    fn new(packed: R) -> Self {
        Self(Some(GzDecoder::new(packed)))
    }
}

impl<R: BufRead> Read for Members<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = self.0.as_mut().filter(|_| !out.is_empty()) {
            if let read @ 1.. = member.read(out)? {
                return Ok(read);
            }
            let rest = member.get_mut();
            while let zeros @ 1.. = rest.fill_buf()?.iter().take_while(|&&byte| byte == 0).count() {
                rest.consume(zeros);
            }
            let goes_on = !rest.fill_buf()?.is_empty();
            self.0 =
                self.0.take().filter(|_| goes_on).map(|done| GzDecoder::new(done.into_inner()));
        }
        Ok(0)
    }
}

pub(super) fn stream(file: std::fs::File) -> io::Result<Box<dyn BufRead>> {
    let mut file = BufReader::new(file);
    Ok(match is_gzip(file.fill_buf()?) {
        true => Box::new(BufReader::new(Members::new(file))),
        false => Box::new(file),
    })
}

pub(super) fn unpacked(path: &Path, bytes: Vec<u8>) -> Result<Vec<u8>> {
    if is_gzip(&bytes) { gunzip(path, &bytes, LARGEST_FILE) } else { Ok(bytes) }
}

fn gunzip(path: &Path, packed: &[u8], limit: u64) -> Result<Vec<u8>> {
    let damaged = |cause| refusals::damaged(path, "gzip", cause);
    let mut stream = Members::new(packed).take(limit + 1);
    let mut bytes = Vec::new();
    stream.by_ref().take(HELD_UNMEASURED).read_to_end(&mut bytes).map_err(damaged)?;
    let rest = io::copy(&mut stream, &mut io::sink()).map_err(damaged)?;
    if bytes.len() as u64 + rest > limit {
        return Err(refusals::too_large(path, "unpacks to", limit));
    }
    if rest > 0 {
        refusals::require_room(path, bytes.len() as u64 + rest)?;
        bytes = Vec::with_capacity(bytes.len() + rest as usize + 1);
        Members::new(packed).read_to_end(&mut bytes).map_err(damaged)?;
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use flate2::Compression;
    use flate2::bufread::GzEncoder;

    use super::*;

    #[test]
    fn members_count_together_against_the_limit() {
        let mut member = Vec::new();
        GzEncoder::new(&vec![b'a'; 1 << 20][..], Compression::fast())
            .read_to_end(&mut member)
            .unwrap();
        let (packed, size) = (member.repeat(65), 65 << 20);
        let path = Path::new("large.gz");
        assert_eq!(gunzip(path, &packed, size).unwrap().len() as u64, size);
        assert!(
            gunzip(path, &packed, size - 1).unwrap_err().to_string().contains("unpacks to more")
        );
    }
}
