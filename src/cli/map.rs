//! `val map`: prints a built-in shooter map, or checks a map file.

use crate::shooter::map::file::{FileError, inspect_file, inspect_stream, label, listing};
use crate::shooter::map::{Inspection, Map, Problem};
use anyhow::{Context, Result, bail};
use clap::Subcommand;
use serde::Serialize;
use std::io::{Write, stdin, stdout};
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug, Subcommand)]
pub enum Job {
    /// Print a built-in map's text, to start your own from
    Export {
        /// A built-in map's name, such as harbour
        name: String,
    },
    /// List a map file's problems, and exit with 1 if it cannot be played
    Check {
        /// The map file, or - for standard input
        file: PathBuf,
        /// Print the result as one line of JSON
        #[arg(long)]
        json: bool,
    },
}

pub fn run(job: Job) -> Result<()> {
    match job {
        Job::Export { name } => {
            let map = Map::named(&name).with_context(|| format!("no map is called {name:?}; {}", built_in_maps()))?;
            Ok(stdout().write_all(map.text.as_bytes())?)
        }
        Job::Check { file, json } => check(&file, json),
    }
}

fn built_in_maps() -> String {
    let names: Vec<String> = Map::built_in().map(|map| map.name.to_lowercase()).collect();
    format!("the maps are {}", names.join(", "))
}

/// A file, or standard input for `-`, with the name that its problems are listed under.
fn inspect(path: &Path) -> Result<(Inspection, &Path), FileError> {
    if path != "-" {
        return Ok((inspect_file(path)?, path));
    }
    let path = Path::new("<stdin>");
    Ok((inspect_stream(stdin()).map_err(|cause| FileError::Unreadable { path: path.into(), cause })?, path))
}

#[derive(Serialize)]
struct CheckReport<'a> {
    playable: bool,
    problems: &'a [Problem],
}

fn check(path: &Path, as_json: bool) -> Result<()> {
    let (Inspection { problems, map, .. }, path) = inspect(path)?;
    let mut out = stdout();
    if as_json {
        writeln!(out, "{}", serde_json::to_string(&CheckReport { playable: map.is_some(), problems: &problems })?)?;
    } else {
        write!(out, "{}", listing(path, &problems))?;
    }
    let Some(map) = map else { bail!("{} cannot be played", label(path)) };
    if !as_json {
        let (columns, rows) = map.tiles.size();
        writeln!(out, "{} can be played: a {} map of {columns} by {rows} tiles.", map.name, map.mode)?;
    }
    Ok(())
}

/// Parses `--map`: a built-in map's name, or else the path of a map file. Its problems go to standard error.
pub fn load_map(name_or_path: &str) -> Result<Arc<Map>, String> {
    if let Some(map) = Map::named(name_or_path) {
        return Ok(map);
    }
    let (inspection, path) =
        inspect(Path::new(name_or_path)).map_err(|error| format!("{}; {error}", built_in_maps()))?;
    eprint!("{}", listing(path, &inspection.problems));
    inspection.map.ok_or_else(|| "the map cannot be played".to_owned())
}
