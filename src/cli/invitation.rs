//! The address that other people can join at, printed at start with a QR code for their phones.

use if_addrs::Interface;
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use ratatui::crossterm::queue;
use ratatui::crossterm::style::{Color, Print, PrintStyledContent, Stylize};
use std::io::{self, IsTerminal, Write, stdout};
use std::net::{IpAddr, SocketAddr};
use url::Url;

/// How the names of containers', virtual machines' and VPNs' interfaces start. A phone on the Wi-Fi cannot reach these.
const VIRTUAL_INTERFACES: [&str; 17] = [
    "docker",
    "br-",
    "veth",
    "virbr",
    "lxc",
    "lxd",
    "podman",
    "cni",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "bridge",
    "tun",
    "utun",
    "wg",
    "tailscale",
];
const MAX_OTHER_ADDRESSES: usize = 3;
/// From the 256-colour cube, which themes leave alone. Their own black and white may be any shade.
const BLACK: Color = Color::AnsiValue(16);
const WHITE: Color = Color::AnsiValue(231);

/// Prints nothing unless a person is reading, and others can reach `listening`.
pub fn print_for_lan(listening: SocketAddr) {
    if stdout().is_terminal() {
        let addresses = reachable_addresses(listening.ip(), &if_addrs::get_if_addrs().unwrap_or_default());
        let _ = write_for_lan(&mut stdout().lock(), &addresses, listening.port());
    }
}

pub fn print_for_domain(url: &Url) {
    let (mut out, link) = (stdout().lock(), url.origin().ascii_serialization());
    let _ = writeln!(out, "Players can join at {link}");
    if out.is_terminal() {
        let _ = write_qr_code(&mut out, &link);
    }
}

fn write_for_lan(out: &mut impl Write, addresses: &[IpAddr], port: u16) -> io::Result<()> {
    let mut links = addresses.iter().map(|&address| format!("http://{}", SocketAddr::new(address, port)));
    let Some(likeliest) = links.next() else { return Ok(()) };
    writeln!(out, "Others on your network can join at {likeliest}")?;
    write_qr_code(out, &likeliest)?;
    let others: Vec<String> = links.take(MAX_OTHER_ADDRESSES).collect();
    if !others.is_empty() {
        writeln!(out, "If that does not work, try {}", others.join(" or "))?;
    }
    Ok(())
}

/// It sets both colours, so the code is dark on light on any terminal.
fn write_qr_code(out: &mut impl Write, link: &str) -> io::Result<()> {
    let code = QrCode::new(link).or(Err(io::ErrorKind::InvalidInput))?;
    // The blocks are the light modules, which is also right on a dark terminal with `NO_COLOR`.
    let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    for line in picture.lines() {
        queue!(out, PrintStyledContent(line.with(WHITE).on(BLACK)), Print("\n"))?;
    }
    out.flush()
}

/// The likeliest first. IPv6 addresses are long to type, so they are given only by a machine that has no others.
fn reachable_addresses(listening: IpAddr, interfaces: &[Interface]) -> Vec<IpAddr> {
    if !listening.is_unspecified() {
        return Vec::from_iter((!listening.to_canonical().is_loopback()).then_some(listening));
    }
    let mut usable: Vec<&Interface> =
        interfaces.iter().filter(|it| it.is_oper_up() && !it.is_loopback() && !it.is_link_local()).collect();
    if listening.is_ipv4() || usable.iter().any(|interface| interface.ip().is_ipv4()) {
        usable.retain(|interface| interface.ip().is_ipv4());
    }
    usable.sort_by_key(|interface| {
        let name = interface.name.to_ascii_lowercase();
        let is_virtual = interface.is_p2p() || VIRTUAL_INTERFACES.iter().any(|start| name.starts_with(start));
        let is_private = matches!(interface.ip(), IpAddr::V4(address) if address.is_private());
        (is_virtual, !is_private)
    });
    usable.into_iter().map(Interface::ip).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use if_addrs::{IfAddr, IfOperStatus, Ifv4Addr, Ifv6Addr};

    fn interface((name, address): (&str, &str)) -> Interface {
        let addr = match address.parse().unwrap() {
            IpAddr::V4(ip) => IfAddr::V4(Ifv4Addr { ip, netmask: ip, prefixlen: 24, broadcast: None }),
            IpAddr::V6(ip) => IfAddr::V6(Ifv6Addr { ip, netmask: ip, prefixlen: 64, broadcast: None }),
        };
        Interface {
            name: name.to_owned(),
            addr,
            index: None,
            oper_status: if name == "unplugged" { IfOperStatus::Down } else { IfOperStatus::Up },
            is_p2p: false,
            mac_addr: None,
            #[cfg(windows)]
            adapter_name: String::new(),
        }
    }

    fn reachable(listening: &str, interfaces: &[(&str, &str)]) -> Vec<String> {
        let interfaces: Vec<Interface> = interfaces.iter().copied().map(interface).collect();
        reachable_addresses(listening.parse().unwrap(), &interfaces).iter().map(IpAddr::to_string).collect()
    }

    #[test]
    fn the_wifi_comes_before_containers_and_nothing_is_offered_on_loopback() {
        let laptop = [
            ("lo", "127.0.0.1"),
            ("wlan0", "fd00::2"),
            ("vEthernet (WSL)", "172.20.0.1"),
            ("unplugged", "10.0.0.5"),
            ("eth1", "169.254.3.4"),
            ("wlan0", "192.168.1.20"),
        ];
        assert_eq!(reachable("::", &laptop), ["192.168.1.20", "172.20.0.1"]);
        assert_eq!(reachable("::", &laptop[..2]), ["fd00::2"]);
        assert_eq!(reachable("172.20.0.1", &laptop), ["172.20.0.1"]);
        assert!(reachable("0.0.0.0", &laptop[..2]).is_empty() && reachable("127.0.0.1", &laptop).is_empty());
    }

    #[test]
    fn a_terminal_shows_the_links_code_with_a_light_border() {
        let mut printed = Vec::new();
        write_for_lan(&mut printed, &["192.168.1.20".parse().unwrap()], 8080).unwrap();
        let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
        terminal.process(String::from_utf8(printed).unwrap().replace('\n', "\r\n").as_bytes());
        assert!(
            terminal.screen().contents().starts_with("Others on your network can join at http://192.168.1.20:8080\n")
        );

        let code = QrCode::new("http://192.168.1.20:8080").unwrap();
        let (border, width) = (4, code.width());
        for (x, y) in (0..width + 2 * border).flat_map(|x| (0..width + 2 * border).map(move |y| (x, y))) {
            let cell = terminal.screen().cell(1 + y as u16 / 2, x as u16).unwrap();
            let is_lit = ["█", ["▀", "▄"][y % 2]].contains(&cell.contents());
            let is_inside = [x, y].iter().all(|at| (border..border + width).contains(at));
            assert_eq!(is_lit, !is_inside || code[(x - border, y - border)] == qrcode::Color::Light, "{x}, {y}");
        }
    }
}
