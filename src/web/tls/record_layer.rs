//! TLS for a socket that the tick polls. The handshake is over by then, and this does no I/O: it only encrypts and
//! decrypts records.

use rustls::ServerConnection;
use std::io::{self, BufRead, ErrorKind, Write};

/// Enough for an ordinary tick. The space that a larger message took is given back once it is sent.
const KEPT_CAPACITY_BYTES: usize = 256;

pub struct RecordLayer {
    connection: ServerConnection,
    /// Records that the kernel has not taken yet.
    unsent: Vec<u8>,
    overhead_bytes: usize,
}

impl RecordLayer {
    pub fn new(mut connection: ServerConnection) -> Self {
        // The socket has its own limit on unsent bytes.
        connection.set_buffer_limit(None);
        Self { connection, unsent: Vec::new(), overhead_bytes: 0 }
    }

    /// Delivers the plaintext of each record that is now whole. Fails once the peer has closed TLS or broken its rules.
    pub fn decrypt(&mut self, mut received: &[u8], mut deliver: impl FnMut(&[u8])) -> io::Result<()> {
        self.overhead_bytes += received.len();
        loop {
            let mut reader = self.connection.reader();
            match reader.fill_buf() {
                Ok([]) => return Err(ErrorKind::ConnectionAborted.into()),
                Ok(plaintext) => {
                    let count = plaintext.len();
                    deliver(plaintext);
                    reader.consume(count);
                    self.overhead_bytes = self.overhead_bytes.saturating_sub(count);
                }
                Err(error) if error.kind() != ErrorKind::WouldBlock => return Err(error),
                Err(_) if received.is_empty() => return Ok(()),
                Err(_) => {
                    self.connection.read_tls(&mut received)?;
                    self.connection.process_new_packets().map_err(io::Error::other)?;
                }
            }
        }
    }

    /// How many of the bytes received since the last call gave no plaintext.
    pub fn take_overhead_bytes(&mut self) -> usize {
        std::mem::take(&mut self.overhead_bytes)
    }

    /// Adds `plaintext` to the unsent records, with whatever TLS itself has to say.
    pub fn encrypt(&mut self, plaintext: &[u8]) -> io::Result<()> {
        self.connection.writer().write_all(plaintext)?;
        while self.connection.wants_write() {
            self.connection.write_tls(&mut self.unsent)?;
        }
        Ok(())
    }

    pub fn unsent(&self) -> &[u8] {
        &self.unsent
    }

    pub fn mark_sent(&mut self, count: usize) {
        self.unsent.drain(..count);
        if self.unsent.is_empty() {
            self.unsent.shrink_to(KEPT_CAPACITY_BYTES);
        }
    }

    /// All that is left to send: the unsent records, `plaintext`, and TLS's closing alert.
    pub fn close(&mut self, plaintext: &[u8]) -> &[u8] {
        // Encrypting fails only on a broken connection, which still has an alert to send.
        let _ = self.encrypt(plaintext);
        self.connection.send_close_notify();
        let _ = self.encrypt(&[]);
        &self.unsent
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tls_client::{TrustedRoots, crypto_provider};
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use rustls::pki_types::PrivateKeyDer;
    use rustls::{ClientConnection, ServerConfig};
    use std::io::Read;
    use std::sync::Arc;

    struct Client(ClientConnection);

    impl Client {
        fn output(&mut self) -> Vec<u8> {
            let mut records = Vec::new();
            while self.0.wants_write() {
                self.0.write_tls(&mut records).unwrap();
            }
            records
        }

        fn encrypt(&mut self, plaintext: &[u8]) -> Vec<u8> {
            self.0.writer().write_all(plaintext).unwrap();
            self.output()
        }

        fn decrypt(&mut self, mut records: &[u8]) -> Vec<u8> {
            let mut plaintext = Vec::new();
            while !records.is_empty() {
                self.0.read_tls(&mut records).unwrap();
                self.0.process_new_packets().unwrap();
                let _would_block = self.0.reader().read_to_end(&mut plaintext);
            }
            plaintext
        }
    }

    fn connected() -> (Client, RecordLayer) {
        let made = rcgen::generate_simple_self_signed(["val.test".to_owned()]).unwrap();
        let (chain, key) =
            (vec![made.cert.der().clone()], PrivateKeyDer::Pkcs8(made.signing_key.serialize_der().into()));
        let trust = Arc::new(TrustedRoots::Only(chain.clone()).tls_config().unwrap());
        let config = ServerConfig::builder_with_provider(crypto_provider()).with_safe_default_protocol_versions();
        let config = config.unwrap().with_no_client_auth().with_single_cert(chain, key).unwrap();
        let mut client = Client(ClientConnection::new(trust, "val.test".try_into().unwrap()).unwrap());
        let mut server = RecordLayer::new(ServerConnection::new(Arc::new(config)).unwrap());
        while server.connection.is_handshaking() {
            server.decrypt(&client.output(), |_| {}).unwrap();
            server.encrypt(&[]).unwrap();
            client.decrypt(&std::mem::take(&mut server.unsent));
        }
        server.take_overhead_bytes();
        (client, server)
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn bytes_arrive_whole_both_ways_however_the_network_cuts_them(
            sizes in vec(prop_oneof![0..60_usize, 0..40_000_usize], 1..6),
            cut in prop_oneof![7..50_usize, 50..9000_usize],
        ) {
            let (mut client, mut server) = connected();
            let messages: Vec<Vec<u8>> = sizes.iter().map(|&size| (0..size).map(|at| (at % 251) as u8).collect()).collect();
            let records: Vec<u8> = messages.iter().flat_map(|message| client.encrypt(message)).collect();
            let (mut received, mut echoed) = (Vec::<u8>::new(), Vec::<u8>::new());
            for piece in records.chunks(cut) {
                server.decrypt(piece, |plaintext| received.extend(plaintext)).unwrap();
            }
            for message in &messages {
                server.encrypt(message).unwrap();
                let accepted = cut.min(server.unsent().len());
                echoed.extend(client.decrypt(&server.unsent()[..accepted]));
                server.mark_sent(accepted);
            }
            echoed.extend(client.decrypt(server.close(&[])));
            prop_assert!(received == messages.concat() && echoed == received);
            prop_assert!(client.0.process_new_packets().unwrap().peer_has_closed());
        }
    }

    #[test]
    fn the_last_message_before_a_close_is_delivered() {
        let (mut client, mut server) = connected();
        client.0.writer().write_all(b"goodbye").unwrap();
        client.0.send_close_notify();
        let mut received = Vec::<u8>::new();
        assert!(server.decrypt(&client.output(), |plaintext| received.extend(plaintext)).is_err());
        assert_eq!(received, b"goodbye");
    }

    #[test]
    fn a_damaged_record_ends_the_connection_and_delivers_nothing() {
        let (mut client, mut server) = connected();
        let mut record = client.encrypt(b"a command");
        record[8] ^= 1;
        assert!(server.decrypt(&record, |_| panic!("it was delivered")).is_err());
    }

    #[test]
    fn a_key_update_is_followed_and_counts_as_overhead() {
        let (mut client, mut server) = connected();
        client.0.refresh_traffic_keys().unwrap();
        let records = client.encrypt(b"new keys");
        server.decrypt(&records, |plaintext| assert_eq!(plaintext, b"new keys")).unwrap();
        assert_eq!([server.take_overhead_bytes(), server.take_overhead_bytes()], [records.len() - 8, 0]);
        server.encrypt(b"here too").unwrap();
        assert_eq!(client.decrypt(server.unsent()), b"here too");
    }
}
