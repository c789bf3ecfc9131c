//! The file format of a pattern database.

use super::PatternDatabase;
use std::io::{self, ErrorKind, Read, Write};

const MAGIC: [u8; 8] = *b"puzzlpdb";
const VERSION: u32 = 1;
/// Entries are read in growing chunks, so that a corrupt length allocates no more than twice the real size of the file,
/// or than this.
const FIRST_CHUNK: usize = 1 << 20;

impl PatternDatabase {
    /// Writes the table. The bytes are the same on every machine, and later releases will read them.
    ///
    /// The format is the eight bytes `puzzlpdb`, the version 1 in four bytes, the number of entries in eight, a CRC-32
    /// of those twenty bytes, the entries, and their CRC-32. Numbers are little-endian. An entry is the cost plus one,
    /// or 0 for none.
    ///
    /// # Errors
    ///
    /// If `writer` fails.
    pub fn write_to(&self, mut writer: impl Write) -> io::Result<()> {
        let header = [
            &MAGIC[..],
            &VERSION.to_le_bytes(),
            &(self.entries.len() as u64).to_le_bytes(),
        ]
        .concat();
        for part in [&header, &self.entries] {
            writer.write_all(part)?;
            writer.write_all(&crc32fast::hash(part).to_le_bytes())?;
        }
        writer.flush()
    }

    /// Reads what [`write_to`](Self::write_to) wrote, and nothing beyond it.
    ///
    /// # Errors
    ///
    /// [`UnexpectedEof`](ErrorKind::UnexpectedEof) for a truncated file; [`InvalidData`](ErrorKind::InvalidData) for
    /// one that is corrupt, of a later version or not a pattern database; [`OutOfMemory`](ErrorKind::OutOfMemory); and
    /// the errors of `reader`.
    pub fn read_from(mut reader: impl Read) -> io::Result<Self> {
        let magic: [u8; 8] = next_bytes(&mut reader)?;
        if magic != MAGIC {
            return Err(invalid("found other data; expected a pattern database"));
        }
        let version = next_bytes(&mut reader)?;
        if version != VERSION.to_le_bytes() {
            return Err(invalid(&format!(
                "found a pattern database of version {}; expected {VERSION}",
                u32::from_le_bytes(version)
            )));
        }
        let len = next_bytes(&mut reader)?;
        verify(&[&magic[..], &version, &len].concat(), &mut reader)?;

        let len = usize::try_from(u64::from_le_bytes(len)).map_err(|_| ErrorKind::OutOfMemory)?;
        let mut entries: Vec<u8> = Vec::new();
        while entries.len() < len {
            let read = entries.len();
            let chunk = read.max(FIRST_CHUNK).min(len - read);
            entries.try_reserve_exact(chunk).map_err(|_| ErrorKind::OutOfMemory)?;
            entries.resize(read + chunk, 0);
            reader.read_exact(&mut entries[read..])?;
        }
        verify(&entries, &mut reader)?;
        Ok(Self { entries })
    }
}

fn next_bytes<const COUNT: usize>(reader: &mut impl Read) -> io::Result<[u8; COUNT]> {
    let mut bytes = [0; COUNT];
    reader.read_exact(&mut bytes).map(|()| bytes)
}

/// Reads the checksum that follows `part`.
fn verify(part: &[u8], reader: &mut impl Read) -> io::Result<()> {
    let is_whole = next_bytes(reader)? == crc32fast::hash(part).to_le_bytes();
    if is_whole {
        Ok(())
    } else {
        Err(invalid("found a damaged pattern database: its checksum is wrong"))
    }
}

fn invalid(message: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, message)
}
