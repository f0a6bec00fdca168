//! What the targets that read files have in common.

use std::path::PathBuf;
use std::sync::LazyLock;
use tempfile::TempDir;

/// Writes `bytes` to the file `name` in a folder of this process, and returns its path.
pub fn saved(name: &str, bytes: &[u8]) -> PathBuf {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
    let path = FOLDER.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, bytes).unwrap();
    path
}

/// An error must be one line that cannot steer a terminal.
pub fn assert_fit_to_show(error: impl std::fmt::Display) {
    let message = error.to_string();
    assert!(!message.contains(char::is_control), "{message:?}");
}
