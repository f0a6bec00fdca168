//! The forgiving reader of case files against itself in pieces, and against the strict reader, in
//! every edition.

#![no_main]

#[path = "../../tests/integration/support/naive/pieces.rs"]
mod pieces;

use jugs::edition::Edition;
use jugs::generate::{Domain, validate};
use jugs::simulator::Case;
use jugs::text::{CaseReader, input_text};
use pieces::Pieces;

fn read(source: impl std::io::Read, domain: Domain) -> Result<Vec<Case>, String> {
    let cases = CaseReader::for_edition(source, domain.edition, domain.goal);
    cases.collect::<Result<_, _>>().map_err(|why| why.to_string())
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[piece, ref file @ ..] = data else { return };
    for &edition in Edition::ALL {
        let (domain, definition) = (Domain::for_edition(edition), edition.definition());
        let cases = read(file, domain);
        assert_eq!(read(Pieces::new(file, &[piece.into(), 1]), domain), cases);
        let is_clean = match &cases {
            Ok(cases) => {
                let clean = input_text(edition, cases);
                assert_eq!(read(clean.as_bytes(), domain).as_ref(), Ok(cases));
                clean.as_bytes() == file
                    && cases.iter().all(|&case| domain.contains(case))
                    && (!definition.input.limits_cases() || cases.len() <= definition.max_cases)
            }
            Err(message) => {
                assert!(message.bytes().all(|byte| matches!(byte, b' '..=b'~')), "{message}");
                false
            }
        };
        assert_eq!(validate(file, domain, None).is_ok(), is_clean, "{edition}");
    }
});
