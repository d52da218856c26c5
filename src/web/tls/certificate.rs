//! A certificate with its private key, and when to renew it.

use crate::tls_client::crypto_provider;
use anyhow::{Context, Result};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::sign::CertifiedKey;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

#[derive(Clone, Debug)]
pub struct Certificate {
    pub key: Arc<CertifiedKey>,
    pub expires_at: SystemTime,
    pub lifetime: Duration,
}

impl Certificate {
    /// Reads a private key and its chain. Fails if they do not belong together.
    pub fn from_pem(pem: &[u8]) -> Result<Self> {
        let chain = CertificateDer::pem_slice_iter(pem).collect::<Result<Vec<_>, _>>()?;
        let private_key = PrivateKeyDer::from_pem_slice(pem).context("it has no private key")?;
        let key = CertifiedKey::from_der(chain, private_key, &crypto_provider())?;
        let (_, parsed) = x509_parser::parse_x509_certificate(key.end_entity_cert()?)?;
        let [starts_at, expires_at] =
            [parsed.validity.not_before, parsed.validity.not_after].map(|time| SystemTime::from(time.to_datetime()));
        Ok(Self { key: Arc::new(key), expires_at, lifetime: expires_at.duration_since(starts_at)? })
    }

    pub fn has_expired(&self) -> bool {
        SystemTime::now() > self.expires_at
    }

    /// It is due when a third of its lifetime is left, which leaves time for many retries. `None` if it is due now.
    pub fn time_until_renewal(&self, now: SystemTime) -> Option<Duration> {
        (self.expires_at - self.lifetime / 3).duration_since(now).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rcgen::{CertificateParams, KeyPair, date_time_ymd};

    /// For 90 days from 1 January 2030.
    fn chain(key: &KeyPair) -> String {
        let mut params = CertificateParams::new(["val.test".to_owned()]).unwrap();
        (params.not_before, params.not_after) = (date_time_ymd(2030, 1, 1), date_time_ymd(2030, 4, 1));
        params.self_signed(key).unwrap().pem()
    }

    #[test]
    fn a_certificate_for_ninety_days_is_due_after_sixty() {
        let key = KeyPair::generate().unwrap();
        let certificate = Certificate::from_pem((key.serialize_pem() + &chain(&key)).as_bytes()).unwrap();
        let on = |month, day| certificate.time_until_renewal(date_time_ymd(2030, month, day).into());
        assert_eq!([on(1, 1), on(3, 1)], [60, 1].map(|days| Some(Duration::from_hours(24 * days))));
        assert_eq!([on(3, 3), on(5, 1)], [None, None]);
    }

    #[test]
    fn a_damaged_or_mismatched_file_is_refused() {
        let [key, other] = [(); 2].map(|()| KeyPair::generate().unwrap());
        let (pem, chain) = (key.serialize_pem(), chain(&key));
        let cut_short = pem.clone() + &chain[..chain.len() / 2];
        for bad in ["", &pem, &chain, &cut_short, &(other.serialize_pem() + &chain)] {
            assert!(Certificate::from_pem(bad.as_bytes()).is_err());
        }
    }
}
