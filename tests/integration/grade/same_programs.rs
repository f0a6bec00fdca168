//! Which programs `same_as` calls the same.

use crate::support::command::project;
use itertools::Itertools;
use jugs::toolkit::build::{LANGUAGES, Language, Project};
use jugs::toolkit::files::find;
use jugs::toolkit::grade::fingerprint;
use std::collections::HashMap;
use std::sync::Arc;

fn fingerprint_of(files: &[(&str, impl AsRef<[u8]>)]) -> [u8; 32] {
    let files = files.iter().map(|(path, text)| (path.to_string(), text.as_ref().to_vec()));
    let project = Project::new(String::new(), "".into(), files.collect()).unwrap();
    fingerprint(&Arc::new(project).candidates()[0])
}

/// A file's extension, a program, and a disguised copy of that program.
const COPIES: [(&str, &str, &str); 8] = [
    (
        "c",
        "int main() { int a = 1, b = 2; return a - b; }",
        "\u{feff}/* mine */\r\nint main()\r\n{\r\n\tint x=1,\r\n\t\ty=2; // two\r\n\treturn x-y;\r\n}",
    ),
    (
        "cpp",
        "struct Jug { int a = 1, b; }; int main() { Jug j; return j.a - j.b; }",
        "struct Can {\n  int x = 1, y;  // \"both\"\n};\nint main() { Can 杯; return 杯.x - 杯.y; }",
    ),
    (
        "rs",
        "fn main() { let (a, b) = (1, 2); dbg!(a - b); }",
        "/* a /* nested */ comment */\nfn main() {\n    let (x, y) = (1, 2);\n    dbg!(x - y);\n}",
    ),
    (
        "py",
        "def f(a, b):\n    return a - b\nprint(f(1, 2))\n",
        "'''Mine.'''\ndef g(x,\n      y):  # pours\n\t\"\"\"Docs.\"\"\"\n\n\treturn x-y\n\nprint(g(1,2))",
    ),
    (
        "java",
        "class Main { public static void main(String[] s) { int a = 1, b = 2; f(a - b); } }",
        "/** Mine. */\nclass Jugs {\n  public static void main(String[] args) {\n    int x = 1, y = 2;\n    f(x - y);\n  }\n}",
    ),
    (
        "go",
        "package main\nfunc main() {\n\ta, b := 1, 2\n\tprintln(a - b)\n}",
        "// Mine.\npackage main\n\nfunc main() {\n  x,y:=1,2 /* jugs */\n  println(x-y)\n}\n",
    ),
    (
        "js",
        "let a = 1, b = 2; console.log(`${a - b}`);",
        "// Mine.\nlet x = 1,\n    y = 2;\nconsole.log(`${ x-y }`);\n",
    ),
    (
        "pas",
        "var a, b: longint; begin a := 1; b := 2; writeln(a - b) end.",
        "{ Mine }\nVAR x, y: LongInt;\nBEGIN\n  X := 1; Y := 2; (* jugs *)\n  WriteLn(x - y)\nEND.",
    ),
];

#[test]
fn a_copy_with_other_names_comments_and_layout_is_found_in_each_language() {
    for language in LANGUAGES {
        assert!(COPIES.iter().any(|(extension, ..)| language.extensions.contains(extension)));
    }
    for (extension, original, copy) in COPIES {
        let of = |stem, text: &str| fingerprint_of(&[(&format!("{stem}.{extension}"), text)]);
        assert_eq!(of("a", original), of("b", copy), "{copy}");
        for (old, new) in [("1", "3"), (" - ", " + "), (" - ", " - 0 - ")] {
            assert_ne!(of("a", original), of("a", &original.replace(old, new)), "{original}");
        }
    }
}

#[test]
fn a_renaming_must_be_consistent_and_texts_and_blocks_must_agree() {
    let programs = [
        "a = b = 1\nif a:\n  print(a - b)\nprint('x')",
        "a = b = 1\nif a:\n  print(b - a)\nprint('x')",
        "a = a = 1\nif a:\n  print(a - a)\nprint('x')",
        "a = b = 1\nif a:\n  print(a - b)\n  print('x')",
        "a = b = 1\nif a:\n  print(a - b)\nprint('X')",
    ];
    let prints = programs.map(|text| fingerprint_of(&[("a.py", text)]));
    assert!(prints.iter().all_unique());
}

/// A file's extension, and a program in which each of its own names ends in `_`. Each `{X|Y}` is a
/// choice between two names from a library.
const DECLARATIONS: [(&str, &str); 8] = [
    (
        "c",
        "#include <{stdio|stdlib}.h>\n#define LOW_(p_, q_) {fmin|fmax}(p_, q_)\n#ifdef X\n#endif\n\
         typedef struct node_ { int a_, *b_, c_[{BUFSIZ|EOF}]; } Node_; enum move_ { FILL_, POUR_ = 2 };\n\
         static size_t pour_(Node_ *from_, const {FILE|DIR} *to_) { Node_ n_, m_; goto end_; end_:\n\
         if (n_.a_ & {INT_MAX|INT_MIN}) { fputs(\"\", {stdout|stderr}); } return 2 * {abs|labs}(1); }",
    ),
    (
        "cpp",
        "using namespace {std|pmr}; using P_ = pair<int, {string|wstring}>; template <typename T_> T_ id_(T_ t_) {}\n\
         void go_(const vector<P_> &v_, P_ p_) { {queue|stack}<P_> q_; std::map<int, P_> m_, n_;\n\
         auto [x_, y_] = q_.{front|back}(); for (auto &e_ : v_) {cout|cerr} << x_ * {min|max}(x_, y_);\n\
         long long k_ = std::{gcd|lcm}(x_, {INT_MAX|INT_MIN}), l_; }",
    ),
    (
        "java",
        "class Jug_ { static final String[] NAMES_ = {}; @Override public String show_(String[] s_, Jug_ j_) throws {Exception|Error} {\n\
         List<int[]> l_ = new {ArrayList|LinkedList}<>(); int a_ = Math.{min|max}(1, 2), b_;\n\
         for (String w_ : s_) System.{out|err}.println(w_); } }",
    ),
    (
        "py",
        "import {sys|os} as s_\nclass Jug_:\n  def {__lt__|__gt__}(self, o_: {int|str}, k_={min|max}):\n    self.v_ = 1\n\
         a_, b_ = map({abs|round}, [])\nfor i_, (c_, d_) in {enumerate|reversed}([]):\n  \
         e_ = f_ = sorted([], key=lambda g_: g_.{real|imag})\n  print(e_, {end|sep}='')\n",
    ),
    (
        "js",
        "const [a_, b_] = [1, 2]\nlet c_ = Math.{min|max}(a_, {Infinity|NaN}), d_\nconst { {floor|ceil} } = Math\n\
         function f_(p_, q_ = {parseInt|parseFloat}) { for (const e_ of p_) e_.{shift|pop}(x_ => (y_, z_) => 1) }",
    ),
    (
        "go",
        "package main\ntype jug_ struct { a_, b_ int\n c_ bool }\nfunc (j_ *jug_) pour_(r_ *bufio.{Reader|Writer}, n_ int) {\n\
         var v_, w_ = 1, 2\nx_, y_ := {min|max}(v_, w_), n_\n{print|println}(x_, y_)\n}",
    ),
    (
        "rs",
        "struct Jug_ { a_: u32 } enum Move_ { Fill_, Pour_ } const N_: u32 = u32::{MAX|MIN};\n\
         fn f_(j_: &{Vec|VecDeque}<Jug_>) { let (mut x_, y_): (u32, {String|Box}) = g(); for (i_, k_) in j_ {}\n\
         if let {Some|Ok}(z_) = j_.map(|p_, q_| p_.{min|max}(q_)) { {print|println}!(); } }",
    ),
    (
        "pas",
        "program p_; uses {math|sysutils}; const n_ = 1; type t_ = record a_, b_: {real|single} end;\n\
         function f_(x_: t_; var y_: longint): longint; begin {write|writeln}({maxint|pi}:5, {min|max}(y_, n_)) end;",
    ),
];

#[test]
fn a_programs_own_names_can_be_changed_but_a_librarys_cannot() {
    let choice = regex_lite::Regex::new(r"\{(\w+)\|(\w+)\}").unwrap();
    let own_name = regex_lite::Regex::new(r"\b[A-Za-z]+_\b").unwrap();
    let (mut fixed, mut renameable) = (Vec::new(), Vec::new());
    for (extension, marked) in DECLARATIONS {
        let of = |text: &str| {
            fingerprint_of(&[(&format!("a.{extension}"), &*choice.replace_all(text, "$1"))])
        };
        for name in own_name.find_iter(marked).map(|name| name.as_str()).unique() {
            let word = regex_lite::Regex::new(&format!(r"\b{name}\b")).unwrap();
            if of(marked) != of(&word.replace_all(marked, "other")) {
                fixed.push(format!("{name} in .{extension}"));
            }
        }
        for names in choice.captures_iter(marked) {
            if of(marked) == of(&marked.replace(&names[0], &names[2])) {
                renameable.push(format!("{} in .{extension}", &names[0]));
            }
        }
    }
    assert_eq!((fixed, renameable), (vec![], vec![]));
}

#[test]
fn a_projects_file_names_and_leftovers_do_not_count_but_its_helpers_do() {
    let main = "#include \"jug.h\"\nint main() { return pour(getchar()); }";
    let original = fingerprint_of(&[("main.c", main), ("jug.h", "int pour(int a) { return a; }")]);
    let copy = [
        ("a.c", "#include \"inc/z.h\"\nint main() { return f(getchar()); }"),
        ("inc/z.h", "int f(int x) { return x; }"),
        ("old/main.c", "int main() {}"),
        ("check.py", "print(1)"),
    ];
    assert_eq!(fingerprint_of(&copy), original);
    let other = [("main.c", main), ("jug.h", "int pour(int a) { return -a; }")];
    assert_ne!(fingerprint_of(&other), original);

    // This helper could also be an entry point.
    let with =
        |helper: &str| fingerprint_of(&[("main.py", "import jug\njug.pour()"), ("jug.py", helper)]);
    let helper = "def pour(): print(input())\nif __name__ == '__main__': pour()";
    assert_ne!(with(helper), with(&helper.replace("input()", "input(), 1")));
}

#[test]
fn no_two_sample_submissions_are_the_same() {
    let sources = find(&project("testdata"), |path| Language::of(path).is_some()).unwrap();
    let mut seen = HashMap::new();
    for source in &sources {
        let bytes = std::fs::read(&source.path).unwrap();
        let earlier = seen.insert(fingerprint_of(&[(&source.name, bytes)]), &source.name);
        assert_eq!(earlier, None, "{}", source.name);
    }
    assert!(seen.len() > 40);
}
