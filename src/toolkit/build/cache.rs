//! Where builds are kept, and how a damaged or outdated one is recognised.

use crate::toolkit::process::os::{create_private_folder, is_executable};
use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};
use std::time::{Duration, SystemTime};
use tempfile::TempDir;
use walkdir::WalkDir;

const KEPT_UNUSED: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The file in which a C or C++ compiler lists the headers that it read, as a rule for `make`.
pub(super) const HEADERS: &str = "headers.d";
/// The file that holds a build's [`fingerprint`] from when it was made.
const SEAL: &str = "seal";

/// A folder with a subfolder for each finished build. The subfolder's name is a hash of everything
/// that went into the build.
#[derive(Debug)]
pub(super) struct Cache {
    builds: PathBuf,
    libraries: PathBuf,
    _removed_on_drop: Option<TempDir>,
}

impl Cache {
    /// Opens the user's cache, or a temporary cache if that fails. If `lasting` is false, builds
    /// always go to a temporary cache, and only compiled standard libraries are kept.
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
        let root = dunce::canonicalize(root)?;
        let (builds, libraries) = (root.join("builds"), root.join("libraries"));
        let cache = Cache { builds, libraries, _removed_on_drop: None };
        // Making a workspace checks that the cache can be written to.
        cache.workspace()?;
        for build in fs::read_dir(&cache.builds)?.flatten() {
            let used = build.metadata().and_then(|metadata| metadata.modified());
            if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > KEPT_UNUSED)) {
                cache.discard(&build.path())?;
            }
        }
        Ok(cache)
    }

    /// The build is moved away before it is deleted, so that no other process finds half of it.
    fn discard(&self, build: &Path) -> io::Result<()> {
        let bin = self.workspace()?;
        // A failure is ignored: the build may be gone already, or may never have existed.
        let _ = fs::rename(build, bin.path().join("build"));
        Ok(())
    }

    /// Where the build from these ingredients is, or will be.
    pub fn entry(&self, ingredients: &[&[u8]]) -> PathBuf {
        let mut hash = Sha256::new();
        ingredients.iter().for_each(|ingredient| add(&mut hash, ingredient));
        self.builds.join(hexadecimal(hash))
    }

    /// Whether `entry` has a build that is intact and up to date. Also marks it as recently used.
    pub fn holds(&self, entry: &Path) -> bool {
        let is_sealed = || -> io::Result<bool> {
            // Setting the time fails on Windows, where no build outlasts the command anyway.
            let _ = File::open(entry).and_then(|folder| folder.set_modified(SystemTime::now()));
            Ok(fs::read_to_string(entry.join(SEAL))? == fingerprint(entry)?)
        };
        is_sealed().unwrap_or(false)
    }

    /// An empty folder to build in.
    pub fn workspace(&self) -> io::Result<TempDir> {
        tempfile::Builder::new().prefix("unfinished-").tempdir_in(&self.builds)
    }

    /// Makes `workspace` the build at `entry`. Another thread or process may have finished the same
    /// build first, which is as good.
    pub fn keep(&self, workspace: TempDir, entry: &Path) -> io::Result<()> {
        fs::write(workspace.path().join(SEAL), fingerprint(workspace.path())?)?;
        if fs::rename(&workspace, entry).is_ok() || self.holds(entry) {
            return Ok(());
        }
        self.discard(entry)?;
        // On Windows a folder cannot be moved while a virus scanner reads the new program in it.
        for _ in 0..50 {
            match fs::rename(&workspace, entry) {
                Ok(()) => return Ok(()),
                Err(error) if error.kind() != ErrorKind::PermissionDenied => break,
                Err(_) if self.holds(entry) => break,
                Err(_) => std::thread::sleep(Duration::from_millis(100)),
            }
        }
        fs::rename(&workspace, entry).or_else(|error| self.holds(entry).then_some(()).ok_or(error))
    }

    /// The folder for a compiler's own cache, which saves compiling the standard library each time.
    pub fn for_library(&self, name: &str) -> io::Result<PathBuf> {
        let folder = self.libraries.join(name);
        create_private_folder(&folder).map(|()| folder)
    }

    /// Shortens the paths of files in builds, as messages and stack traces give them, to their
    /// names.
    pub fn without_folders(&self, text: &str) -> String {
        let builds = format!("{}{MAIN_SEPARATOR}", self.builds.display());
        let mut parts = text.split(&builds);
        let first = parts.next().unwrap_or_default();
        let in_name = |character: char| character.is_ascii_alphanumeric() || character == '-';
        let rest = parts.map(|part| {
            let part = part.trim_start_matches(in_name).trim_start_matches(is_separator);
            // A path within a project is written with `/` on every system.
            let (path, after) = part.split_at(part.find(['"', ':', '\n']).unwrap_or(part.len()));
            path.replace(MAIN_SEPARATOR, "/") + after
        });
        [first.to_owned()].into_iter().chain(rest).collect()
    }
}

/// A hash that changes when a file of `build` changes, or a header that the compiler read.
fn fingerprint(build: &Path) -> io::Result<String> {
    let mut hash = Sha256::new();
    for entry in WalkDir::new(build).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && entry.path() != build.join(SEAL) {
            add(&mut hash, entry.file_name().as_encoded_bytes());
            add(&mut hash, &[is_executable(entry.path()).into()]);
            add(&mut hash, &fs::read(entry.path())?);
        }
    }
    let rule = fs::read(build.join(HEADERS)).unwrap_or_default();
    // A `make` rule escapes spaces and joins lines as a shell does, so `shlex` can split it.
    let words = shlex::split(&String::from_utf8_lossy(&rule)).unwrap_or_default();
    let headers = words.iter().map(Path::new).filter(|header| header.is_absolute());
    // The size and time of /usr/local/include are hashed too, because a header that is added there
    // would take the place of the system's own.
    for file in headers.chain([Path::new("/usr/local/include")]) {
        let stamp =
            file.metadata().and_then(|metadata| Ok((metadata.len(), metadata.modified()?))).ok();
        add(&mut hash, format!("{stamp:?}").as_bytes());
    }
    Ok(hexadecimal(hash))
}

/// Hashes `part` with its length, so that different lists of parts never give the same bytes.
fn add(hash: &mut Sha256, part: &[u8]) {
    hash.update((part.len() as u64).to_le_bytes());
    hash.update(part);
}

fn hexadecimal(hash: Sha256) -> String {
    hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
}
