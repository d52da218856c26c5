//! Maps from files and folders.

use super::{Inspection, MAX_FILE_BYTES, Map, Problem};
use crate::engine::text::sanitize;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Each map that is played keeps its bots' tables in memory.
pub const MAX_FOLDER_MAPS: usize = 64;
const EXTENSIONS: [&str; 2] = ["txt", "map"];

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read {}: {cause}", label(path))]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{} cannot be played:\n{}", label(path), listing(path, errors).trim_end())]
    Unplayable { path: PathBuf, errors: Vec<Problem> },
    #[error("{} is called {name}, and so is another map; change the name on its first line", label(path))]
    NameTaken { path: PathBuf, name: String },
    #[error("{} holds more than {MAX_FOLDER_MAPS} maps", label(.0))]
    TooMany(PathBuf),
}

/// A path that is safe to print.
pub fn label(path: &Path) -> String {
    sanitize(&path.to_string_lossy())
}

/// A line for each problem, as `file:line:column: severity: message`.
pub fn listing(path: &Path, problems: &[Problem]) -> String {
    let label = label(path);
    problems.iter().map(|problem| format!("{label}:{problem}\n")).collect()
}

/// Reads no more than a map can be, so an endless input is refused like any that is too long.
pub fn inspect_stream(stream: impl Read) -> io::Result<Inspection> {
    let mut bytes = Vec::new();
    stream.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Map::inspect_bytes(&bytes))
}

pub fn inspect_file(path: &Path) -> Result<Inspection, FileError> {
    File::open(path).and_then(inspect_stream).map_err(|cause| FileError::Unreadable { path: path.into(), cause })
}

/// The maps in a folder's `.txt` and `.map` files, in the order of the files' names. Each must be playable, and have a
/// name that no other map has, built-in or not. Hidden files, such as an editor's or macOS's, are passed over.
pub fn load_folder(folder: &Path) -> Result<Vec<Arc<Map>>, FileError> {
    let entries = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|cause| FileError::Unreadable { path: folder.into(), cause })?;
    paths.retain(|path| is_map_file(path));
    if paths.len() > MAX_FOLDER_MAPS {
        return Err(FileError::TooMany(folder.into()));
    }
    paths.sort();
    let mut maps: Vec<Arc<Map>> = Vec::new();
    for path in paths {
        let map = match inspect_file(&path)?.into_map() {
            Ok(map) => map,
            Err(error) => return Err(FileError::Unplayable { path, errors: error.0 }),
        };
        if Map::named(&map.name).is_some() || maps.iter().any(|other| other.name.eq_ignore_ascii_case(&map.name)) {
            return Err(FileError::NameTaken { path, name: map.name.clone() });
        }
        maps.push(map);
    }
    Ok(maps)
}

fn is_map_file(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let has_extension = |wanted| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
    !is_hidden && EXTENSIONS.into_iter().any(has_extension) && path.is_file()
}
