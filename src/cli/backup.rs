//! `val backup`: its options, and what it tells the host.

use super::serve::stop_signal;
use crate::config::Config;
use crate::store;
use anyhow::{Result, bail};
use clap::Args;
use indicatif::HumanBytes;
use std::io::{Write, stdout};
use std::path::PathBuf;

pub const HELP: &str = "\
Environment:
  FORGE_APP_DATA  The server's data folder [default: ./data]";

#[derive(Debug, Args)]
pub struct Options {
    /// Where to write the copy, which is an SQLite database
    file: PathBuf,
    /// Replace FILE if it is an earlier backup
    #[arg(long)]
    force: bool,
}

pub fn run(Options { file, force }: &Options) -> Result<()> {
    let data = Config::read(|name| std::env::var_os(name).filter(|_| name.ends_with("FORGE_APP_DATA")))?.data;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let bytes = runtime.block_on(async {
        let stop = stop_signal()?;
        // Dropping the copy deletes its unfinished file.
        tokio::select! {
            copied = store::back_up(&data, file, *force) => copied,
            () = stop => bail!("stopped, and no backup was made"),
        }
    })?;
    let (data, file) = (data.display(), file.display());
    // The backup is made, whether or not anyone reads this.
    let _ = writeln!(
        stdout(),
        "Copied the database in {data} to {file} ({}).\n\
         To restore it: stop val, delete val.sqlite-wal and val.sqlite-shm from {data} if they are there, \
         copy the backup over val.sqlite, and start val.",
        HumanBytes(bytes)
    );
    Ok(())
}
