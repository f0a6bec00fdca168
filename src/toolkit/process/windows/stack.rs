//! The size of a program's stack, which on Windows only a field in its executable decides.

use crate::toolkit::process::MIB;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// The field `SizeOfStackReserve` of the PE format.
struct Field {
    position: u64,
    width: usize,
}

impl Field {
    fn find(file: &mut File) -> io::Result<Field> {
        // The optional header follows the signature and the file header, which have 24 bytes.
        let optional_header = read(file, 0x3C, 4)? + 24;
        let width = match read(file, optional_header, 2)? {
            0x10B => 4,
            0x20B => 8,
            _ => return Err(io::Error::other("it is not a Windows program")),
        };
        Ok(Field { position: optional_header + 72, width })
    }

    /// The usable stack size that is nearest to `bytes`. It is capped because every thread reserves
    /// a stack of this size, and a 32-bit program has little address space.
    fn nearest_to(&self, bytes: u64) -> u64 {
        let most = if self.width == 4 { 256 * MIB } else { 4096 * MIB };
        bytes.clamp(8 * MIB, most).next_multiple_of(MIB)
    }
}

fn read(file: &mut File, position: u64, width: usize) -> io::Result<u64> {
    let mut bytes = [0; 8];
    file.seek(SeekFrom::Start(position))?;
    file.read_exact(&mut bytes[..width])?;
    Ok(u64::from_le_bytes(bytes))
}

pub fn size(executable: &Path) -> io::Result<u64> {
    let mut file = File::open(executable)?;
    let field = Field::find(&mut file)?;
    read(&mut file, field.position, field.width)
}

pub fn set_size(executable: &Path, bytes: u64) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(executable)?;
    let field = Field::find(&mut file)?;
    file.seek(SeekFrom::Start(field.position))?;
    file.write_all(&field.nearest_to(bytes).to_le_bytes()[..field.width])
}
