//! `val tty`: its options and variables.

use super::reach;
use crate::shooter::clients::socket::Address;
use crate::shooter::clients::terminal::{self, Colours};
use crate::shooter::protocol::NAME_LIMIT;
use anyhow::{Context, Result};
use clap::Args;

pub const HELP: &str = "\
Environment:
  VAL_URL         The match to join, when none is given [default: this machine's PORT]
  FORGE_APP_USER  Your name, when none is given
  NO_COLOR        Set it to draw without colour
  SSL_CERT_FILE   Certificates to trust instead of the usual ones";

#[derive(Debug, Args)]
pub struct Options {
    /// A server, or a room's link
    url: Option<Address>,
    /// What the others will call you
    #[arg(long)]
    name: Option<String>,
    /// How many colours the terminal has [default: from TERM and COLORTERM]
    #[arg(long)]
    colours: Option<Colours>,
}

pub fn run(options: Options) -> Result<()> {
    let variable = |name: &str| std::env::var_os(name).unwrap_or_default().to_string_lossy().trim().to_owned();
    let address = match (options.url, variable("VAL_URL")) {
        (Some(address), _) => address,
        (None, typed) if typed.is_empty() => reach::this_machine()?,
        (None, typed) => typed.parse().with_context(|| format!("VAL_URL is {typed:?}"))?,
    };
    let name = NAME_LIMIT.truncate(&options.name.unwrap_or_else(|| variable("FORGE_APP_USER"))).to_owned();
    let colours = options.colours.unwrap_or_else(|| Colours::detect(variable));
    terminal::run(&address, reach::connector()?, Some(name).filter(|name| !name.is_empty()), colours)
}
