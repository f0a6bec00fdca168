//! A CSV file in which some cells can be replaced while every other byte stays as it was.

use crate::text::decoded;
use crate::toolkit::files::{self, FileError, shown};
use anyhow::{Context, Result, anyhow, ensure};
use csv_core::{ReadFieldResult, ReaderBuilder};
use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

const MOST_BYTES: u64 = 64 << 20;
const SEPARATORS: [u8; 3] = *b"\t;,";

/// The table in a file, which may have a title above it and empty rows within it.
#[derive(Debug)]
pub(super) struct Sheet {
    text: String,
    /// The rows above the header that are not empty.
    pub title: Vec<Row>,
    pub header: Row,
    /// The rows below the header that are not empty.
    pub rows: Vec<Row>,
}

#[derive(Debug, Default)]
pub(super) struct Row {
    /// The cells' text, without quotes and without the spaces around it.
    pub cells: Vec<String>,
    /// Where each cell stands in the file.
    spans: Vec<Range<usize>>,
}

impl Row {
    /// The text of the cell in `column`, which is empty if the row is too short.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn filled_cells(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

impl Sheet {
    pub fn read(path: &Path) -> Result<Sheet> {
        let (name, mut bytes) = (shown(path), Vec::new());
        let read =
            files::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes));
        read.map_err(FileError::at(path))?;
        ensure!(
            bytes.len() as u64 <= MOST_BYTES,
            "{name}: it is larger than {} MiB",
            MOST_BYTES >> 20
        );
        // Decoding drops a byte-order mark. It is put back, or Excel would misread the names.
        let mark = encoding_rs::Encoding::for_bom(&bytes).map_or("", |_| "\u{feff}");
        let mut text = mark.to_owned();
        decoded(&bytes[..]).read_to_string(&mut text).map_err(|_| {
            anyhow!("{name}: it is not UTF-8 text; use the file as it was downloaded, or save it as \"CSV UTF-8\"")
        })?;
        Sheet::parse(text).with_context(|| {
            format!("{name}: it holds no table with commas, semicolons or tabs between its columns")
        })
    }

    /// `None` if `text` holds no table of at least two columns.
    fn parse(text: String) -> Option<Sheet> {
        // The right separator is the one that gives the largest block of equally long rows.
        let blocks = SEPARATORS.into_iter().filter_map(|separator| {
            let (rows, mut cells_by_width) = (rows_of(&text, separator), BTreeMap::new());
            for width in rows.iter().map(|row| row.cells.len()).filter(|&width| width > 1) {
                *cells_by_width.entry(width).or_insert(0) += width;
            }
            let (width, cells) = cells_by_width.into_iter().max_by_key(|&(_, cells)| cells)?;
            Some((cells, width, rows))
        });
        let (_, width, mut title) = blocks.max_by_key(|&(cells, ..)| cells)?;
        let header_index = title.iter().position(|row| 2 * row.filled_cells() > width)?;
        let rows = title.split_off(header_index + 1);
        Some(Sheet { header: title.pop()?, title, rows, text })
    }

    pub fn columns(&self) -> Range<usize> {
        0..self.header.cells.len()
    }

    pub fn heading(&self, column: usize) -> &str {
        self.header.cell(column)
    }

    /// The number of the line on which `row` begins.
    pub fn line_of(&self, row: &Row) -> usize {
        self.text[..row.spans[0].start].replace("\r\n", "\n").split(['\n', '\r']).count()
    }

    /// The file with new text in the cells at these rows and columns.
    pub fn with(&self, changes: &BTreeMap<(usize, usize), String>) -> String {
        let (mut changed, mut copied) = (String::new(), 0);
        for (&(row, column), text) in changes {
            let span = &self.rows[row].spans[column];
            changed += &self.text[copied..span.start];
            match text.chars().all(|digit| digit.is_ascii_digit() || digit == '.') {
                true => changed += text,
                false => changed += &format!("\"{}\"", text.replace('"', "\"\"")),
            }
            copied = span.end;
        }
        changed + &self.text[copied..]
    }
}

fn rows_of(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (mut rows, mut row, mut cell) = (Vec::new(), Row::default(), vec![0; text.len() + 1]);
    let (mut start, mut position, mut cell_length) = (0, 0, 0);
    loop {
        let (result, read, written) =
            reader.read_field(&text.as_bytes()[position..], &mut cell[cell_length..]);
        (position, cell_length) = (position + read, cell_length + written);
        let ReadFieldResult::Field { record_end } = result else {
            if result == ReadFieldResult::End {
                return rows;
            }
            continue;
        };
        // The reader has consumed the separator or line end after the cell, unless the file ended.
        let end = position - usize::from(read > 0);
        let own_text = text[start..end].trim_start_matches(['\u{feff}', '\r', '\n']);
        row.spans.push(end - own_text.len()..end);
        row.cells.push(String::from_utf8_lossy(&cell[..cell_length]).trim().to_owned());
        (start, cell_length) = (position, 0);
        if record_end {
            rows.extend(Some(std::mem::take(&mut row)).filter(|row| row.filled_cells() > 0));
        }
    }
}
