//! The forms of address that `val tty` and `val load` take.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use val::shooter::clients::socket::Address;

#[test]
fn an_address_is_understood_however_it_is_typed() {
    for (typed, socket) in [
        ("localhost:8080", "ws://localhost:8080/ws"),
        ("localhost", "ws://localhost/ws"),
        ("192.168.1.5", "ws://192.168.1.5/ws"),
        ("[::1]:9000/", "ws://[::1]:9000/ws"),
        ("https://[::1]:8443", "wss://[::1]:8443/ws"),
        ("bücher.example/r/abc", "wss://xn--bcher-kva.example/r/abc/ws"),
        ("play.example.com", "wss://play.example.com/ws"),
        ("play.example.com:8080", "ws://play.example.com:8080/ws"),
        (" HTTPS://Example.com:8443/r/AbC/#chat\n", "wss://example.com:8443/r/AbC/ws"),
        ("http://example.com/r/abc?from=qr", "ws://example.com/r/abc/ws"),
        ("wss://example.com/r/abc/ws?format=json", "wss://example.com/r/abc/ws"),
    ] {
        assert_eq!(typed.parse::<Address>().unwrap().socket_url(), socket, "{typed}");
    }
}

#[test]
fn what_is_no_address_is_refused() {
    for typed in
        ["", "/r/abc", "ftp://example.com", "http://", "example.com:port", "me@example.com", "example.com/\u{1b}[2J"]
    {
        assert!(typed.parse::<Address>().is_err(), "{typed:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_address_reads_back_as_it_prints(typed in r"(https?://|ws://)?[a-c.:\[\]0-2]{0,9}[/a-c?#]{0,6}") {
        if let Ok(address) = typed.parse::<Address>() {
            prop_assert_eq!(address.to_string().parse::<Address>().unwrap(), address);
        }
    }
}
