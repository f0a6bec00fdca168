//! What an edit is, and how it is made in a text.

use itertools::Itertools;
use std::ops::Range;

/// An edit that the source or the failure points to costs at most this, and is called likely.
pub const LIKELY: usize = 1;

/// One or more changes in one file that mend one fault together.
#[derive(Clone, Debug)]
pub struct Edit {
    pub kind: EditKind,
    /// How unlikely this edit is to be the fix. Cheaper edits are tried first.
    pub cost: usize,
    pub changes: Vec<Change>,
}

/// New text for some bytes of a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    /// The file's index among the sources.
    pub file: usize,
    pub span: Range<usize>,
    pub new: String,
}

/// The kinds of edit, which docs/fix.md describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum EditKind {
    KnownMend,
    Size,
    Text,
    /// The deletion of a statement that opens a file, or prints something that is no answer.
    Leftover,
    Operator,
    Variable,
    Number,
    Type,
    Indentation,
    Insertion,
    Deletion,
}

impl EditKind {
    /// What such edits change, for the list of what was tried.
    pub fn subject(self) -> &'static str {
        match self {
            EditKind::KnownMend => "well-known mistakes",
            EditKind::Size => "sizes",
            EditKind::Text => "strings",
            EditKind::Leftover => "stray input and output",
            EditKind::Operator => "operators",
            EditKind::Variable => "variables",
            EditKind::Number => "numbers",
            EditKind::Type => "types",
            EditKind::Indentation => "indentation",
            EditKind::Insertion => "missing statements",
            EditKind::Deletion => "needless statements",
        }
    }
}

impl Edit {
    pub fn file(&self) -> usize {
        self.changes[0].file
    }

    /// Whether `other` changes only what this edit replaces.
    pub fn covers(&self, other: &Edit) -> bool {
        let Change { file, span, .. } = &self.changes[0];
        let is_inside =
            |inner: &Change| span.start <= inner.span.start && inner.span.end <= span.end;
        *file == other.file() && other.changes.iter().all(is_inside)
    }
}

impl Change {
    /// A key that sorts changes by file and position.
    pub fn place(&self) -> (usize, usize, usize) {
        (self.file, self.span.start, self.span.end)
    }

    /// Whether this adds a header that another change needs.
    pub fn is_include(&self) -> bool {
        self.new.starts_with("#include")
    }

    pub fn overlaps(&self, other: &Change) -> bool {
        let (one, another) = (&self.span, &other.span);
        let share_bytes = one.start < another.end && another.start < one.end;
        self.file == other.file && (share_bytes || one == another)
    }
}

/// The bytes `span` of `text`, with each of the `changes` that lies within the span applied.
pub fn changed<'a>(
    text: &[u8],
    span: Range<usize>,
    changes: impl IntoIterator<Item = &'a Change>,
) -> Vec<u8> {
    let (mut edited, mut copied) = (Vec::new(), span.start);
    for change in changes.into_iter().sorted_by_key(|change| change.place()) {
        if copied <= change.span.start && change.span.end <= span.end {
            edited.extend(&text[copied..change.span.start]);
            edited.extend(change.new.as_bytes());
            copied = change.span.end;
        }
    }
    edited.extend(&text[copied..span.end]);
    edited
}
