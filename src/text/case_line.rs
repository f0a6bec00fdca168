//! One line of a case file, as people and spreadsheets write it.

use super::{Excerpt, name_of_character};
use crate::simulator::MAX_CAPACITY;

/// Why a line is not three numbers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Malformed {
    #[error("one number alone; case files do not start with a count of cases, so remove it")]
    CaseCount,
    #[error("`0 0 0` is no case; case files end without a terminator, so remove it")]
    Terminator,
    #[error("expected three numbers A B C, found {0}")]
    Count(usize),
    #[error("{0} may hold a thousands separator or a decimal comma; write plain digits")]
    Grouped(Excerpt),
    #[error("{0} is negative")]
    Negative(Excerpt),
    #[error("{0} is a decimal number; write whole numbers in plain digits")]
    Decimal(Excerpt),
    #[error("{0} is above the limit of {MAX_CAPACITY}")]
    TooLarge(Excerpt),
    #[error("{0} holds {1}; write plain ASCII digits and spaces")]
    Character(Excerpt, &'static str),
    #[error("{0} is not a whole number in plain digits")]
    NotANumber(Excerpt),
    #[error("the header {0} names the columns in another order than A, B, C")]
    ColumnOrder(Excerpt),
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';')
}

/// The cells of a row, without the quotes that some spreadsheets put around each.
fn cells(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let unquoted = line.split(is_separator).map(|cell| match cell {
        [b'"', inner @ .., b'"'] => inner,
        _ => cell,
    });
    unquoted.filter(|cell| !cell.is_empty())
}

/// The numbers on `line`, or `None` for an empty row or, before the first case, a title.
pub(super) fn parse(line: &[u8], before_first_case: bool) -> Result<Option<[u32; 3]>, Malformed> {
    if before_first_case && !String::from_utf8_lossy(line).chars().any(char::is_numeric) {
        return check_header(line).map(|()| None);
    }
    let mut numbers = [0; 3];
    let mut count = 0;
    for cell in cells(line) {
        let value = number(cell, line)?;
        if let Some(slot) = numbers.get_mut(count) {
            *slot = value;
        }
        count += 1;
    }
    match count {
        0 => Ok(None),
        1 if before_first_case => Err(Malformed::CaseCount),
        _ if has_comma_inside_a_number(line) => Err(Malformed::Grouped(Excerpt::of(line))),
        3 if numbers == [0; 3] => Err(Malformed::Terminator),
        3 => Ok(Some(numbers)),
        _ => Err(Malformed::Count(count)),
    }
}

/// Skipping a header such as `B,A,C` would silently swap the jugs.
fn check_header(line: &[u8]) -> Result<(), Malformed> {
    let mut names: Vec<_> = cells(line).map(<[u8]>::to_ascii_uppercase).collect();
    let in_order = names.is_sorted();
    names.sort();
    if names == [b"A", b"B", b"C"] && !in_order {
        return Err(Malformed::ColumnOrder(Excerpt::of(line)));
    }
    Ok(())
}

/// Whether a comma looks like part of a number, as in `7 1,000`, not like a separator.
fn has_comma_inside_a_number(line: &[u8]) -> bool {
    if !line.contains(&b',') {
        return false;
    }
    let mut groups = line.split(|byte| matches!(byte, b' ' | b'\t' | b';'));
    let others_separate = groups.clone().filter(|it| it.iter().any(u8::is_ascii_digit)).count() > 1;
    others_separate
        && groups.any(|group| {
            group
                .windows(5)
                .any(|it| matches!(it, [b'0'..=b'9', b',', b'0', b'0'..=b'9', b'0'..=b'9']))
        })
}

fn number(cell: &[u8], line: &[u8]) -> Result<u32, Malformed> {
    let excerpt = || Excerpt::of(cell);
    if cell.iter().all(u8::is_ascii_digit) {
        let append = |value: u32, digit: &u8| {
            Some(value * 10 + u32::from(digit - b'0')).filter(|&value| value <= MAX_CAPACITY)
        };
        return cell.iter().try_fold(0, append).ok_or_else(|| Malformed::TooLarge(excerpt()));
    }
    let text = String::from_utf8_lossy(cell);
    let numeric = text.contains(|it: char| it.is_ascii_digit()) && text.parse::<f64>().is_ok();
    Err(if let Some(name) = name_of_character(cell) {
        Malformed::Character(excerpt(), name)
    } else if numeric && text.starts_with('-') {
        Malformed::Negative(excerpt())
    } else if numeric && text.contains('.') {
        Malformed::Decimal(excerpt())
    } else if text.strip_prefix('"').is_some_and(|it| it.parse::<u32>().is_ok())
        && line.contains(&b',')
    {
        Malformed::Grouped(Excerpt::of(line))
    } else {
        Malformed::NotANumber(excerpt())
    })
}
