//! The environment's variables, read once. `docs/hosting.md` describes each.

use crate::log;
use crate::shooter::bots::Level;
use crate::store::USUAL_REPLAY_MIB;
use anyhow::{Result, anyhow};
use hyper::Uri;
use ipnet::IpNet;
use serde::Serialize;
use std::ffi::OsString;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::path::PathBuf;
use std::str::FromStr;

pub const HELP: &str = "\
Environment:
  PORT                   The port to listen on; 0 takes a free one [default: 8080]
  HOST                   The address to listen on [default: every interface]
  FORGE_APP_DATA         The only folder written to [default: ./data]
  FORGE_APP_URL          The public address [default: from each request]
  FORGE_APP_SSH          A command for the page to print
  FORGE_APP_ENV          production or preview, for the footer and /healthz
  FORGE_APP_COMMIT       The commit, for the footer and /healthz
  VAL_SEATS_PER_ADDRESS  Public seats for one address [default: 1]
  VAL_ROOMS              Private rooms open at once [default: 500]
  VAL_ROOMS_PER_ADDRESS  Of those, made from one address [default: 10]
  VAL_CONNECTIONS        Connections open at once, sockets included [default: 4096]
  VAL_CONNECTIONS_PER_ADDRESS
                         Of those, from one address [default: 128]
  VAL_LOG                The log's format: text (key=value) or json [default: text]
  VAL_TRUSTED_PROXIES    Networks whose X-Forwarded-For is believed, or none [default: loopback]
  VAL_BOTS               How well the bots play: easy, normal or hard [default: normal]
  VAL_REPLAY_MIB         Disk space for replays, oldest out first; 0 keeps none [default: 512]";

#[derive(Debug)]
pub struct Config {
    pub port: u16,
    /// `None` is every interface.
    pub host: Option<IpAddr>,
    pub data: PathBuf,
    pub public: Option<Origin>,
    pub ssh: Option<String>,
    pub environment: Option<Environment>,
    pub commit: Option<String>,
    pub seats_per_address: usize,
    pub connections: usize,
    pub connections_per_address: usize,
    pub log: log::Format,
    pub rooms: usize,
    pub rooms_per_address: usize,
    pub trusted_proxies: Vec<IpNet>,
    pub bots: Level,
    pub replay_mib: u32,
}

#[derive(Clone, Copy, Debug, Serialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Environment {
    Production,
    Preview,
}

/// Where a page comes from, as browsers compare it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub secure: bool,
    pub host: String,
    pub port: u16,
}

impl Origin {
    pub fn parse(url: &str) -> Option<Self> {
        let url: Uri = url.to_ascii_lowercase().parse().ok()?;
        let (secure, usual_port) = match url.scheme_str()? {
            "http" => (false, 80),
            "https" => (true, 443),
            _ => return None,
        };
        let host = url.host().filter(|host| !host.is_empty())?;
        let port = match url.authority()?.as_str().strip_prefix(host)? {
            "" => usual_port,
            rest => rest.strip_prefix(':')?.parse().ok()?,
        };
        Some(Self { secure, host: host.to_owned(), port })
    }
}

impl std::fmt::Display for Origin {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.secure, self.port) {
            (false, 80) => write!(out, "http://{}", self.host),
            (true, 443) => write!(out, "https://{}", self.host),
            (secure, port) => write!(out, "http{}://{}:{port}", if secure { "s" } else { "" }, self.host),
        }
    }
}

impl Config {
    pub fn read(lookup: impl Fn(&str) -> Option<OsString>) -> Result<Self> {
        let read = |name| Variable { name, value: lookup(name).unwrap_or_default() };
        let count = |name| read(name).parse("a whole number, 1 or more", |text| verbatim(text).filter(|&n| n > 0));
        let proxies = "addresses or networks such as 10.0.0.0/8, separated by commas, or none";
        Ok(Self {
            port: read("PORT").parse("a number from 0 to 65535", any_case)?.unwrap_or(8080),
            host: read("HOST").parse("an IP address, or localhost", host)?,
            data: read("FORGE_APP_DATA").parse("a folder", verbatim)?.unwrap_or_else(|| "./data".into()),
            public: read("FORGE_APP_URL").parse("an address that starts with http:// or https://", Origin::parse)?,
            ssh: read("FORGE_APP_SSH").parse("text", verbatim)?,
            environment: read("FORGE_APP_ENV").parse("production or preview", any_case)?,
            commit: read("FORGE_APP_COMMIT").parse("text", verbatim)?,
            seats_per_address: count("VAL_SEATS_PER_ADDRESS")?.unwrap_or(1),
            connections: count("VAL_CONNECTIONS")?.unwrap_or(4096),
            connections_per_address: count("VAL_CONNECTIONS_PER_ADDRESS")?.unwrap_or(128),
            log: read("VAL_LOG").parse("text or json", any_case)?.unwrap_or_default(),
            rooms: read("VAL_ROOMS").parse("a whole number", verbatim)?.unwrap_or(500),
            rooms_per_address: read("VAL_ROOMS_PER_ADDRESS").parse("a whole number", verbatim)?.unwrap_or(10),
            trusted_proxies: read("VAL_TRUSTED_PROXIES").parse(proxies, networks)?.unwrap_or_else(|| LOOPBACK.to_vec()),
            bots: read("VAL_BOTS").parse("easy, normal or hard", any_case)?.unwrap_or_default(),
            replay_mib: read("VAL_REPLAY_MIB").parse("a whole number of MiB", verbatim)?.unwrap_or(USUAL_REPLAY_MIB),
        })
    }
}

struct Variable {
    name: &'static str,
    value: OsString,
}

impl Variable {
    /// A blank variable counts as unset.
    fn parse<T>(self, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let Self { name, value } = self;
        match value.to_str().map(str::trim) {
            Some("") => Ok(None),
            text => {
                text.and_then(parse).map(Some).ok_or_else(|| anyhow!("{name} must be {expected}, but is {value:?}"))
            }
        }
    }
}

fn verbatim<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn any_case<T: FromStr>(text: &str) -> Option<T> {
    verbatim(&text.to_ascii_lowercase())
}

fn host(text: &str) -> Option<IpAddr> {
    if text.eq_ignore_ascii_case("localhost") {
        return Some(Ipv4Addr::LOCALHOST.into());
    }
    verbatim(text.trim_matches(['[', ']']))
}

const LOOPBACK: [IpNet; 2] =
    [IpNet::new_assert(IpAddr::V4(Ipv4Addr::LOCALHOST), 8), IpNet::new_assert(IpAddr::V6(Ipv6Addr::LOCALHOST), 128)];

fn networks(text: &str) -> Option<Vec<IpNet>> {
    let mut networks = Vec::new();
    for word in text.to_ascii_lowercase().replace(',', " ").split_whitespace() {
        match word {
            "none" => {}
            "loopback" => networks.extend(LOOPBACK),
            _ => networks.push(verbatim(word).or_else(|| host(word).map(IpNet::from))?),
        }
    }
    Some(networks)
}
