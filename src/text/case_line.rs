//! The numbers on one line of a case file, as people and spreadsheets write them.

use super::{Excerpt, name_of_character};
use crate::simulator::MAX_CAPACITY;

/// Why a line is not a row of whole numbers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Malformed {
    #[error("{0} may hold a thousands separator or a decimal comma; write plain digits")]
    Grouped(Excerpt),
    #[error("{0} is negative")]
    Negative(Excerpt),
    #[error("{0} is a decimal number; write whole numbers in plain digits")]
    Decimal(Excerpt),
    #[error("{0} is above the limit of {1}")]
    TooLarge(Excerpt, u64),
    #[error("{0} holds {1}; write plain ASCII digits and spaces")]
    Character(Excerpt, &'static str),
    #[error("{0} is not a whole number in plain digits")]
    NotANumber(Excerpt),
    #[error("the header {0} names the columns in another order than A, B, C")]
    ColumnOrder(Excerpt),
}

/// The largest A, B or C.
pub(super) const LARGEST_NUMBER: u64 = MAX_CAPACITY as u64;
/// The largest count that a file may start with. It is the number of all possible cases.
pub(super) const LARGEST_COUNT: u64 = LARGEST_NUMBER * LARGEST_NUMBER * (LARGEST_NUMBER + 1);

/// The cells of a row, without the quotes that some spreadsheets put around each.
pub(super) fn cells(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let cells = line.split(|byte| matches!(byte, b' ' | b'\t' | b',' | b';'));
    let unquoted = cells.map(|cell| match cell {
        [b'"', inner @ .., b'"'] => inner,
        _ => cell,
    });
    unquoted.filter(|cell| !cell.is_empty())
}

/// Whether `line` has no digit of any script. Before the first case, such a line is a title or a
/// header. A header such as `B,A,C` is an error, because skipping it would silently swap the jugs.
pub(super) fn is_title(line: &[u8]) -> Result<bool, Malformed> {
    if String::from_utf8_lossy(line).chars().any(char::is_numeric) {
        return Ok(false);
    }
    let mut names: Vec<_> = cells(line).map(<[u8]>::to_ascii_uppercase).collect();
    let in_order = names.is_sorted();
    names.sort();
    if names == [b"A", b"B", b"C"] && !in_order {
        return Err(Malformed::ColumnOrder(Excerpt::of(line)));
    }
    Ok(true)
}

/// Replaces `numbers` with those on `line`. The first may be up to `largest_first`.
pub(super) fn parse(
    line: &[u8],
    largest_first: u64,
    numbers: &mut Vec<u64>,
) -> Result<(), Malformed> {
    numbers.clear();
    for cell in cells(line) {
        let largest = if numbers.is_empty() { largest_first } else { LARGEST_NUMBER };
        numbers.push(number(cell, largest, line)?);
    }
    if has_comma_inside_a_number(line) {
        return Err(Malformed::Grouped(Excerpt::of(line)));
    }
    Ok(())
}

/// Whether a comma looks like part of a number and not like a separator. In `7 1,000` it does: the
/// line separates its numbers in another way, and no number is written `000`.
fn has_comma_inside_a_number(line: &[u8]) -> bool {
    if !line.contains(&b',') {
        return false;
    }
    let mut groups = line.split(|byte| matches!(byte, b' ' | b'\t' | b';'));
    let others_separate =
        groups.clone().filter(|group| group.iter().any(u8::is_ascii_digit)).count() > 1;
    others_separate
        && groups.any(|group| {
            group
                .windows(5)
                .any(|bytes| matches!(bytes, [b'0'..=b'9', b',', b'0', b'0'..=b'9', b'0'..=b'9']))
        })
}

/// Whether all of `line` could be one number with a thousands separator, such as `40,000`.
pub(super) fn is_one_grouped_number(line: &[u8]) -> bool {
    let parts: Vec<_> = line.trim_ascii().split(|&byte| matches!(byte, b',' | b' ')).collect();
    let is_number = |part: &[u8]| part.iter().all(u8::is_ascii_digit);
    matches!(parts[..], [thousands, units]
        if (1..=3).contains(&thousands.len()) && units.len() == 3
            && is_number(thousands) && is_number(units)
            // A space is the usual separator, so it counts as grouping only before a leading zero.
            && (line.contains(&b',') || units[0] == b'0'))
}

#[inline]
fn number(cell: &[u8], largest: u64, line: &[u8]) -> Result<u64, Malformed> {
    if !cell.iter().all(u8::is_ascii_digit) {
        return Err(why_no_number(cell, line));
    }
    let append = |value: u64, digit: &u8| {
        Some(value * 10 + u64::from(digit - b'0')).filter(|&value| value <= largest)
    };
    cell.iter().try_fold(0, append).ok_or_else(|| Malformed::TooLarge(Excerpt::of(cell), largest))
}

fn why_no_number(cell: &[u8], line: &[u8]) -> Malformed {
    let (excerpt, text) = (Excerpt::of(cell), String::from_utf8_lossy(cell));
    let numeric =
        text.contains(|character: char| character.is_ascii_digit()) && text.parse::<f64>().is_ok();
    // The comma in a quoted `"1,000"` has split it, and left this cell with the opening quote.
    let half_quoted = text.strip_prefix('"').is_some_and(|rest| rest.parse::<u32>().is_ok());
    if let Some(name) = name_of_character(cell) {
        Malformed::Character(excerpt, name)
    } else if numeric && text.starts_with('-') {
        Malformed::Negative(excerpt)
    } else if numeric && text.contains('.') {
        Malformed::Decimal(excerpt)
    } else if half_quoted && line.contains(&b',') {
        Malformed::Grouped(Excerpt::of(line))
    } else {
        Malformed::NotANumber(excerpt)
    }
}
