//! The tokenizer in every language, and the edits that `fix` lists from its tokens.

#![no_main]

use jugs::toolkit::build::tokens::{Kind, tokenize};
use jugs::toolkit::build::{Candidate, LANGUAGES, Project};
use jugs::toolkit::fix::every_edit;
use jugs::toolkit::problem::{Choices, Problem};

// The first byte picks the language, and the rest is a source.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, source)) = data.split_first() else { return };
    let language = LANGUAGES[usize::from(choice) % LANGUAGES.len()];
    let (mut end, mut depth) = (0, 0);
    for token in tokenize(source, &language.syntax) {
        assert!(end <= token.span.start && token.span.end <= source.len());
        let is_layout = matches!(token.kind, Kind::Newline | Kind::Indent | Kind::Dedent);
        assert_eq!(token.span.is_empty(), is_layout);
        depth += i32::from(token.kind == Kind::Indent) - i32::from(token.kind == Kind::Dedent);
        assert!(depth >= 0);
        end = token.span.end;
    }
    assert_eq!(depth, 0);

    let path = format!("a.{}", language.extensions[0]);
    let project = Project::new(String::new(), "".into(), vec![(path.clone(), source.into())]);
    let (project, sources) = (project.unwrap().into(), vec![path]);
    let candidate = Candidate { project, sources, class: None, language, standard: None };
    for patch in every_edit(&candidate, &Problem::new(Choices::default()).unwrap()).step_by(7) {
        assert!(!patch.edits.is_empty() && patch.unified("").starts_with(b"--- a/a."));
    }
});
