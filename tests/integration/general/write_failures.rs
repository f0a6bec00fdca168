//! A full disk, a folder that cannot be written, a closed pipe and Ctrl-C: a clear error, and
//! nothing lost or half-written.

#![cfg(target_os = "linux")]

use crate::support::command::{CHECK, Folder, GEN, Ran, SOLVE};
use rustix::process::{Pid, Signal, kill_process};
use std::fs::File;
use std::process::{Command, Stdio};

/// Commands that write to OUT, with their status if they cannot start and if they cannot finish.
const WRITERS: [(&str, &str, [i32; 2]); 5] = [
    (GEN, "suite OUT", [1, 1]),
    (GEN, "package plain --out OUT", [1, 1]),
    (GEN, "package hydro --out OUT.zip", [1, 1]),
    (SOLVE, "t.in --html OUT.html", [1, 1]),
    // The verdict stands, whatever becomes of its page.
    (CHECK, "t.in t.out --html OUT.html", [3, 0]),
];

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("t.in", "2 7 2\n").write("t.out", "fill A\nsuccess\n");
    folder
}

fn contents(folder: &Folder) -> Vec<(String, Option<Vec<u8>>)> {
    folder
        .names()
        .into_iter()
        .map(|name| (name.clone(), std::fs::read(folder.path(&name)).ok()))
        .collect()
}

fn process(folder: &Folder, binary: &str, arguments: &str) -> Command {
    let mut command = Command::new(binary);
    command
        .args(shlex::split(arguments).unwrap())
        .current_dir(folder.path(""))
        .stderr(Stdio::piped());
    command
}

/// A limit on the size of files stands in for a disk that fills up halfway.
#[test]
fn a_full_disk_leaves_the_old_files_or_none() {
    for (binary, arguments, [_, status]) in WRITERS {
        let (folder, arguments) = (folder(), arguments.replace("OUT", "out"));
        let limited =
            format!("-c \"trap '' XFSZ; ulimit -f 8; exec '{binary}' {arguments} --force\"");
        for _ in ["without old files", "with old files"] {
            let before = contents(&folder);
            folder.run("sh", &limited).exits(status).tells("File too large");
            assert!(contents(&folder) == before, "{arguments}");
            folder.run(binary, &format!("{arguments} --force")).exits(0);
        }
    }
}

#[test]
fn a_place_that_cannot_be_written_is_named() {
    for (binary, arguments, [status, _]) in WRITERS {
        let folder = folder();
        // Not even root can write in /proc.
        folder.run(binary, &arguments.replace("OUT", "/proc/out")).exits(status).tells("/proc/out");
        folder.run(binary, &arguments.replace("OUT", "t.in/out")).exits(status).tells("t.in");
        folder.write("out", "a file").write("out.zip/file", "").write("out.html/file", "");
        let before = contents(&folder);
        folder
            .run(binary, &format!("{} --force", arguments.replace("OUT", "out")))
            .exits(status)
            .tells(" is needed here");
        assert!(contents(&folder) == before, "{arguments}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly_and_a_full_one_loudly() {
    let folder = folder();
    for (binary, arguments, status_if_closed) in [
        (GEN, "--seed 1", 0),
        (GEN, "all", 0),
        (GEN, "audit t.in", 1),
        (GEN, "--man", 0),
        (SOLVE, "t.in", 0),
        (SOLVE, "t.in --explain", 0),
    ] {
        let (reader, closed) = std::io::pipe().unwrap();
        drop(reader);
        let output = process(&folder, binary, arguments).stdout(closed).output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(status_if_closed), &b""[..]),
            "{arguments}"
        );

        let output = process(&folder, binary, arguments)
            .stdout(File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        let ran = Ran {
            status: output.status.code(),
            stdout: String::new(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        };
        ran.exits(1).tells("No space left on device");
    }
}

#[test]
fn ctrl_c_leaves_no_part_of_a_suite() {
    let folder = folder();
    let before = contents(&folder);
    let mut child = process(&folder, GEN, "suite new/tests --max 1000000 --max-cases 1 --seed 1")
        .spawn()
        .unwrap();
    while !folder.names().iter().any(|name| name.ends_with("new-3")) {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it was interrupted");
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (output.status.code(), &output.stderr[..]),
        (Some(130), &b"error: interrupted\n"[..])
    );
    assert!(contents(&folder) == before);
}
