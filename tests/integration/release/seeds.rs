//! The bytes that seeds and `all` give.

use crate::support::command::{GEN, run};
use sha2::{Digest, Sha256};

#[test]
fn generated_cases_have_the_hashes_that_the_release_gave() {
    for (start_of_sha256, arguments) in [
        ("8e5ab100ea2250b7", "--count 5000 --seed 7"),
        ("d3bee15d66444ebc", "--count 5000 --seed 18446744073709551615 --max 1000000"),
        ("359350732c10d70a", "--count 5000 --seed 0 --max 12 --allow-zero"),
        ("a0ffe2cb27d2cd2e", "--count 5000 --seed 3 --max 12 --tie-free"),
        ("754e5295af286b36", "--count 5000 --seed 3 --max 12 --tie-free --goal b --allow-zero"),
        ("f8f38f53069b3ca6", "all --max 60"),
        ("17a8d9df661b3acf", "all --max 40 --allow-zero --tie-free"),
        ("9ce980d6bbfb9528", "all --max 40 --tie-free --goal b"),
        ("17cad225f273da89", "--count 30 --seed 7 --edition hdu1415"),
        ("d0d645383e8d9baf", "all --max 3 --edition hdu1415"),
        ("18041d990676f393", "--count 30 --seed 7 --edition poj3414"),
        ("17e831e33b078c21", "all --max 3 --edition poj3414"),
        ("aa62f640203f1e96", "--count 30 --seed 7 --edition pour1"),
        ("8600dcceac4c4c96", "all --max 3 --edition pour1"),
        ("16f3c72777aee5b6", "--count 30 --seed 7 --edition p1432"),
        ("8635dc6700a6e969", "all --max 3 --edition p1432"),
    ] {
        let hash = Sha256::digest(run(GEN, arguments).exits(0).stdout);
        let start: String = hash[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(start, start_of_sha256, "{arguments}");
    }
}
