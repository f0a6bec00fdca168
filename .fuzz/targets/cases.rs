//! The forgiving reader of case files against itself in pieces, and against the strict reader.

#![no_main]

#[path = "../../tests/naive/pieces.rs"]
mod pieces;

use jugs::generate::{Domain, validate};
use jugs::simulator::{Case, Goal};
use jugs::text::{CaseReader, case_file};
use pieces::Pieces;

fn read(source: impl std::io::Read) -> Result<Vec<Case>, String> {
    CaseReader::new(source, Goal::Either).collect::<Result<_, _>>().map_err(|why| why.to_string())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[piece, ref file @ ..] = data else { return };
    let (cases, domain) = (read(file), Domain::default());
    assert_eq!(read(Pieces::new(file, &[piece.into(), 1])), cases);
    let is_clean = match &cases {
        Ok(cases) => {
            assert_eq!(read(case_file(cases).as_bytes()).as_ref(), Ok(cases));
            case_file(cases).as_bytes() == file && cases.iter().all(|&case| domain.contains(case))
        }
        Err(message) => {
            assert!(message.bytes().all(|byte| matches!(byte, b' '..=b'~')), "{message}");
            false
        }
    };
    assert_eq!(validate(file, domain, None).is_ok(), is_clean);
});
