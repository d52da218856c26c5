//! The environment's variables, read once. `docs/hosting.md` describes each.

mod https;

pub use https::HttpsConfig;

use crate::log;
use crate::shooter::bots::Level;
use crate::store::Budgets;
use anyhow::{Result, anyhow};
use hyper::header::HeaderName;
use ipnet::IpNet;
use serde::Serialize;
use std::ffi::OsString;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::path::PathBuf;
use std::str::FromStr;
use url::Url;

pub const HELP: &str = "\
Environment:
  PORT                   The port to listen on; 0 takes a free one [default: 8080]
  HOST                   The address to listen on [default: every interface]
  VAL_DOMAIN             Serve HTTPS for this name, with a certificate that val obtains and
                         renews. PORT then serves this machine only
  VAL_HTTPS_PORT         With VAL_DOMAIN, the port for HTTPS [default: 443]
  VAL_HTTP_PORT          With VAL_DOMAIN, the port that redirects to it [default: 80]
  VAL_ACME_DIRECTORY     The certificate authority [default: Let's Encrypt]
  SSL_CERT_FILE          The root certificate of a private authority
  FORGE_APP_DATA         The only folder written to [default: ./data]
  FORGE_APP_URL          The public address, with no path [default: from each request]
  FORGE_APP_SSH          A command for the page to print
  FORGE_APP_ENV          production or preview, for the footer and /healthz
  FORGE_APP_COMMIT       The commit, for the footer and /healthz
  VAL_SEATS_PER_ADDRESS  Public seats for one address [default: 1]
  VAL_ROOMS              Private rooms open at once [default: 500]
  VAL_ROOMS_PER_ADDRESS  Of those, made from one address; and as many ranges and playtests [default: 10]
  VAL_PUBLIC_MATCHES     Public matches open at once, besides the main one [default: 64]
  VAL_RANGES             Ranges open at once [default: 200]
  VAL_PLAYTESTS          The editor's playtests open at once [default: 100]
  VAL_SECOND_SOCKETS     Players on lossy links who may have a second socket at once [default: 256]
  VAL_CONNECTIONS        Connections open at once, sockets included [default: 4096]
  VAL_CONNECTIONS_PER_ADDRESS
                         Of those, from one address [default: 128]
  VAL_LOG                The log's format: text (key=value) or json [default: text]
  VAL_TRUSTED_PROXIES    Your proxies' addresses or networks, or none [default: loopback]
  VAL_CLIENT_IP_HEADER   The header in which they name the client [default: X-Forwarded-For]
  VAL_BOTS               How well the bots play: easy, normal or hard [default: normal]
  VAL_MAPS               A folder of maps to add to the public rotation and the room menu
  VAL_MAPS_MIB           Disk space for published maps; 0 accepts none [default: 256]
  VAL_REPLAY_MIB         Disk space for replays; 0 keeps none [default: 512]
  VAL_RESULTS_MIB        Disk space for private rooms' results [default: 256]
  VAL_ROOMS_MIB          Disk space for stored rooms [default: 64]
  VAL_CHECKPOINTS_MIB    Disk space for unfinished matches [default: 512]
  VAL_RECORDS_MIB        Disk space for players' own records [default: 256]
  VAL_WARS_MIB           Disk space for saved games of VibeWars [default: 512]";

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Debug)]
pub struct Config {
    pub port: u16,
    /// `None` is every interface.
    pub host: Option<IpAddr>,
    pub https: Option<HttpsConfig>,
    pub data: PathBuf,
    /// An HTTP or HTTPS origin, with no path.
    pub public_url: Option<Url>,
    pub ssh: Option<String>,
    pub environment: Option<Environment>,
    pub commit: Option<String>,
    pub seats_per_address: usize,
    pub connections: usize,
    pub connections_per_address: usize,
    pub log: log::Format,
    pub rooms: usize,
    pub rooms_per_address: usize,
    pub public_matches: usize,
    pub ranges: usize,
    pub playtests: usize,
    pub second_sockets: usize,
    /// A folder.
    pub maps: Option<PathBuf>,
    pub trusted_proxies: TrustedProxies,
    pub client_ip_header: Option<HeaderName>,
    pub bots: Level,
    pub budgets: Budgets,
}

#[derive(Clone, Copy, Debug, Serialize, strum::Display, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Environment {
    Production,
    Preview,
}

impl Config {
    pub fn read(lookup: impl Fn(&str) -> Option<OsString>) -> Result<Self> {
        // An env file's byte-order mark ends up in the name of its first variable.
        let lookup = |name| lookup(name).or_else(|| lookup(&format!("{BYTE_ORDER_MARK}{name}")));
        let read = |name| Variable { name, value: lookup(name).unwrap_or_default() };
        let url = "an address such as https://val.example, with no path (val cannot be served under one)";
        let count = |name| read(name).parse("a whole number, 1 or more", |text| verbatim(text).filter(|&n| n > 0));
        let mebibytes = |name, least: u32| {
            let in_bytes =
                |text: &str| verbatim(text).filter(|&mib: &u32| mib >= least).map(|mib| u64::from(mib) << 20);
            read(name).parse(&format!("a whole number of MiB, {least} or more"), in_bytes)
        };
        let proxies = "addresses or networks such as 10.0.0.0/8, separated by commas, or none";
        let port = read("PORT").port()?.unwrap_or(8080);
        let https = HttpsConfig::read(read, port)?;
        // With a domain, a peer on a private network is a player: no proxy is needed.
        let default_proxies = TrustedProxies { allows_unlisted: https.is_none(), ..TrustedProxies::default() };
        Ok(Self {
            port,
            https,
            host: read("HOST").parse("an IP address, or localhost", host)?,
            data: read("FORGE_APP_DATA").parse("a folder", verbatim)?.unwrap_or_else(|| "./data".into()),
            public_url: read("FORGE_APP_URL").parse(url, origin)?,
            ssh: read("FORGE_APP_SSH").parse("text", verbatim)?,
            environment: read("FORGE_APP_ENV").parse("production or preview", any_case)?,
            commit: read("FORGE_APP_COMMIT").parse("text", verbatim)?,
            seats_per_address: count("VAL_SEATS_PER_ADDRESS")?.unwrap_or(1),
            connections: count("VAL_CONNECTIONS")?.unwrap_or(4096),
            connections_per_address: count("VAL_CONNECTIONS_PER_ADDRESS")?.unwrap_or(128),
            log: read("VAL_LOG").parse("text or json", any_case)?.unwrap_or_default(),
            rooms: read("VAL_ROOMS").parse("a whole number", verbatim)?.unwrap_or(500),
            rooms_per_address: read("VAL_ROOMS_PER_ADDRESS").parse("a whole number", verbatim)?.unwrap_or(10),
            public_matches: read("VAL_PUBLIC_MATCHES").parse("a whole number", verbatim)?.unwrap_or(64),
            ranges: read("VAL_RANGES").parse("a whole number", verbatim)?.unwrap_or(200),
            playtests: read("VAL_PLAYTESTS").parse("a whole number", verbatim)?.unwrap_or(100),
            second_sockets: read("VAL_SECOND_SOCKETS").parse("a whole number", verbatim)?.unwrap_or(256),
            maps: read("VAL_MAPS").parse("a folder", verbatim)?,
            trusted_proxies: read("VAL_TRUSTED_PROXIES")
                .parse(proxies, TrustedProxies::parse)?
                .unwrap_or(default_proxies),
            client_ip_header: read("VAL_CLIENT_IP_HEADER").parse("one header's name", verbatim)?,
            bots: read("VAL_BOTS").parse("easy, normal or hard", any_case)?.unwrap_or_default(),
            budgets: Budgets {
                replays: mebibytes("VAL_REPLAY_MIB", 0)?.unwrap_or(Budgets::DEFAULT.replays),
                results: mebibytes("VAL_RESULTS_MIB", 1)?.unwrap_or(Budgets::DEFAULT.results),
                records: mebibytes("VAL_RECORDS_MIB", 1)?.unwrap_or(Budgets::DEFAULT.records),
                wars_games: mebibytes("VAL_WARS_MIB", 1)?.unwrap_or(Budgets::DEFAULT.wars_games),
                maps: mebibytes("VAL_MAPS_MIB", 0)?.unwrap_or(Budgets::DEFAULT.maps),
                rooms: mebibytes("VAL_ROOMS_MIB", 1)?.unwrap_or(Budgets::DEFAULT.rooms),
                checkpoints: mebibytes("VAL_CHECKPOINTS_MIB", 1)?.unwrap_or(Budgets::DEFAULT.checkpoints),
            },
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
        match value.to_str().map(|text| text.trim_start_matches(BYTE_ORDER_MARK).trim()) {
            Some("") => Ok(None),
            text => {
                text.and_then(parse).map(Some).ok_or_else(|| anyhow!("{name} must be {expected}, but is {value:?}"))
            }
        }
    }

    fn port(self) -> Result<Option<u16>> {
        self.parse("a number from 0 to 65535", verbatim)
    }
}

fn verbatim<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

fn any_case<T: FromStr>(text: &str) -> Option<T> {
    verbatim(&text.to_ascii_lowercase())
}

fn origin(text: &str) -> Option<Url> {
    let url = Url::parse(text).ok()?;
    let is_bare = url.as_str().trim_end_matches('/') == url.origin().ascii_serialization();
    (is_bare && matches!(url.scheme(), "http" | "https")).then_some(url)
}

fn host(text: &str) -> Option<IpAddr> {
    if text.eq_ignore_ascii_case("localhost") {
        return Some(Ipv4Addr::LOCALHOST.into());
    }
    verbatim(text.trim_matches(['[', ']']))
}

const LOOPBACK: [IpNet; 2] =
    [IpNet::new_assert(IpAddr::V4(Ipv4Addr::LOCALHOST), 8), IpNet::new_assert(IpAddr::V6(Ipv6Addr::LOCALHOST), 128)];

/// `VAL_TRUSTED_PROXIES`: the peers whose forwarding headers are believed in full.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrustedProxies {
    pub networks: Vec<IpNet>,
    /// Whether other private-network peers may forward addresses too. The word `none` turns it off.
    pub allows_unlisted: bool,
}

impl Default for TrustedProxies {
    fn default() -> Self {
        Self { networks: LOOPBACK.to_vec(), allows_unlisted: true }
    }
}

impl TrustedProxies {
    pub fn parse(text: &str) -> Option<Self> {
        let mut proxies = Self { networks: Vec::new(), allows_unlisted: true };
        for word in text.to_ascii_lowercase().replace(',', " ").split_whitespace() {
            match word {
                "none" => proxies.allows_unlisted = false,
                "loopback" => proxies.networks.extend(LOOPBACK),
                _ => proxies.networks.push(verbatim(word).or_else(|| Some(host(word)?.to_canonical().into()))?),
            }
        }
        Some(proxies)
    }

    pub fn contains(&self, address: IpAddr) -> bool {
        self.networks.iter().any(|network| network.contains(&address))
    }
}

/// The variable's value, as a person would write it.
impl std::fmt::Display for TrustedProxies {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let has_loopback = LOOPBACK.iter().all(|network| self.networks.contains(network));
        let mut words = Vec::from_iter(has_loopback.then(|| "loopback".to_owned()));
        for network in self.networks.iter().filter(|network| !(has_loopback && LOOPBACK.contains(network))) {
            let is_one_address = network.prefix_len() == network.max_prefix_len();
            words.push(if is_one_address { network.addr().to_string() } else { network.to_string() });
        }
        words.extend((!self.allows_unlisted).then(|| "none".to_owned()));
        out.write_str(&words.join(","))
    }
}
