//! Where builds are kept.

use super::platform::create_private_folder;
use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use tempfile::TempDir;

const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// A folder with a subfolder for each finished build, named by all that went into it.
#[derive(Debug)]
pub(super) struct Cache {
    builds: PathBuf,
    libraries: PathBuf,
    _removed_on_drop: Option<TempDir>,
}

impl Cache {
    /// The user's cache, or a temporary one for a user who has none. Unless `lasting`, only
    /// standard libraries are kept for the next time.
    pub fn new(lasting: bool) -> io::Result<Cache> {
        let users = dirs::cache_dir().and_then(|folder| Cache::at(&folder.join("jugs")).ok());
        let libraries = match users {
            Some(cache) if lasting => return Ok(cache),
            users => users.map(|cache| cache.libraries),
        };
        let folder = tempfile::Builder::new().prefix("jugs-builds-").tempdir()?;
        let temporary = Cache::at(&folder.path().join("jugs"))?;
        let libraries = libraries.unwrap_or(temporary.libraries);
        Ok(Cache { builds: temporary.builds, libraries, _removed_on_drop: Some(folder) })
    }

    fn at(root: &Path) -> io::Result<Cache> {
        create_private_folder(&root.join("builds"))?;
        let root = root.canonicalize()?;
        let (builds, libraries) = (root.join("builds"), root.join("libraries"));
        let cache = Cache { builds, libraries, _removed_on_drop: None };
        // Shows whether the folder can be written.
        cache.workspace()?;
        cache.remove_unused()?;
        Ok(cache)
    }

    fn remove_unused(&self) -> io::Result<()> {
        for build in fs::read_dir(&self.builds)?.flatten() {
            let used = build.metadata().and_then(|metadata| metadata.modified());
            if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > KEPT_UNUSED)) {
                // Renamed first, so that half a build is never taken for a whole one.
                let bin = self.workspace()?;
                let _ = fs::rename(build.path(), bin.path());
            }
        }
        Ok(())
    }

    /// Where the build from these ingredients is, or will be.
    pub fn place(&self, ingredients: &[&[u8]]) -> PathBuf {
        let mut hash = Sha256::new();
        for ingredient in ingredients {
            hash.update((ingredient.len() as u64).to_le_bytes());
            hash.update(ingredient);
        }
        let name: String = hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect();
        self.builds.join(name)
    }

    /// Whether there is a build at `place`, which then counts as used.
    pub fn holds(&self, place: &Path) -> bool {
        File::open(place).and_then(|build| build.set_modified(SystemTime::now())).is_ok()
    }

    pub fn workspace(&self) -> io::Result<TempDir> {
        tempfile::Builder::new().prefix("unfinished-").tempdir_in(&self.builds)
    }

    /// Another thread or process may have finished the same build first, which is as good.
    pub fn keep(&self, workspace: TempDir, place: &Path) -> io::Result<()> {
        fs::rename(&workspace, place).or_else(|error| self.holds(place).then_some(()).ok_or(error))
    }

    /// A compiler's own cache, without which it compiles its standard library for every program.
    pub fn for_library(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.libraries.join(name);
        create_private_folder(&folder).map(|()| folder)
    }

    /// Shortens the paths of files in builds, as messages and stack traces give them, to their names.
    pub fn without_folders(&self, text: &str) -> String {
        let builds = format!("{}/", self.builds.display());
        let mut parts = text.split(&builds);
        let first = parts.next().unwrap_or_default();
        let in_name = |character: char| character.is_ascii_alphanumeric() || character == '-';
        let rest = parts.map(|part| part.trim_start_matches(in_name).trim_start_matches('/'));
        [first].into_iter().chain(rest).collect()
    }
}
