//! What the environment tells a client about reaching a server.

use crate::config::Config;
use crate::shooter::clients::socket::{Address, Connector};
use anyhow::Result;
use std::env::var_os;
use std::path::Path;

/// Where `val serve` would listen.
pub fn this_machine() -> Result<Address> {
    Ok(Address::local(Config::read(|name| var_os(name).filter(|_| name == "PORT"))?.port))
}

pub fn connector() -> Result<Connector> {
    Connector::new(var_os("SSL_CERT_FILE").filter(|file| !file.is_empty()).as_deref().map(Path::new))
}
