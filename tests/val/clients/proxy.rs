//! A proxy on loopback that can drop its connections, and can speak TLS to the client.

use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

pub struct Proxy {
    pub port: u16,
    /// For `localhost`, signed by itself.
    pub certificate: String,
    is_cut: Arc<AtomicBool>,
}

impl Proxy {
    pub fn to(server: SocketAddr, secure: bool) -> Self {
        let made = rcgen::generate_simple_self_signed(["localhost".to_owned()]).unwrap();
        let key = PrivateKeyDer::Pkcs8(made.signing_key.serialize_der().into());
        #[expect(deprecated, reason = "ring has no post-quantum key exchange, but is small and quick to build")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let tls = ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions().unwrap();
        let tls = tls.with_no_client_auth().with_single_cert(vec![made.cert.der().clone()], key);
        let (tls, listener) = (Arc::new(tls.unwrap()), TcpListener::bind("127.0.0.1:0").unwrap());
        let (port, is_cut) = (listener.local_addr().unwrap().port(), Arc::<AtomicBool>::default());
        let proxy = Self { port, certificate: made.cert.pem(), is_cut: is_cut.clone() };
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let (tls, is_cut) = (ServerConnection::new(tls.clone()).unwrap(), is_cut.clone());
                thread::spawn(move || {
                    let server = TcpStream::connect(server)?;
                    for stream in [&client, &server] {
                        stream.set_read_timeout(Some(Duration::from_millis(5)))?;
                    }
                    if secure {
                        forward(StreamOwned::new(tls, client), server, &is_cut)
                    } else {
                        forward(client, server, &is_cut)
                    }
                });
            }
        });
        proxy
    }

    pub fn cut(&self, is_cut: bool) {
        self.is_cut.store(is_cut, Ordering::Relaxed);
    }
}

fn forward(mut client: impl Read + Write, mut server: TcpStream, is_cut: &AtomicBool) -> io::Result<()> {
    while !is_cut.load(Ordering::Relaxed) {
        copy_available(&mut client, &mut server)?;
        copy_available(&mut server, &mut client)?;
    }
    Ok(())
}

fn copy_available(from: &mut impl Read, to: &mut impl Write) -> io::Result<()> {
    let mut bytes = [0; 4096];
    match from.read(&mut bytes) {
        Ok(0) => Err(ErrorKind::UnexpectedEof.into()),
        Ok(count) => to.write_all(&bytes[..count]),
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => Ok(()),
        Err(error) => Err(error),
    }
}
