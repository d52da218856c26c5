//! Keeps the certificate current: orders one when it is missing or due, and retries with backoff.

use super::acme::{self, Challenge};
use super::acme_http::AcmeHttp;
use super::certificate::Certificate;
use super::failure::Failure;
use super::resolver::CertificateResolver;
use super::storage::Storage;
use crate::config::{Config, HttpsConfig};
use crate::tls_client::TrustedRoots;
use crate::web::metrics::Metrics;
use anyhow::Result;
use httpdate::fmt_http_date;
use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use tokio::time::sleep;
use tracing::{error, info, warn};

const REQUEST_TIMEOUT: Duration = Duration::from_secs(30);
/// A timer stands still while the machine is suspended, so the date is read again this often.
const MAX_SLEEP: Duration = Duration::from_hours(1);
const MAX_RETRY_AFTER: Duration = Duration::from_hours(7 * 24);

/// Seconds to wait after each failure in a row. The last repeats.
const DELAYS_BEFORE_AN_ORDER: &[u64] = &[1, 2, 4, 8, 15, 30, 60, 120, 300, 600, 1800];
/// Let's Encrypt allows five failed validations an hour. The first retry is quick, since it tries the other challenge.
const DELAYS_AFTER_AN_ORDER: &[u64] = &[1, 300, 900, 2700, 3600];

pub struct Renewal {
    config: HttpsConfig,
    host: Option<IpAddr>,
    roots: TrustedRoots,
    storage: Storage,
    resolver: Arc<CertificateResolver>,
}

impl Renewal {
    /// Gives any stored certificate to the resolver.
    pub fn new(server: &Config, config: HttpsConfig, resolver: Arc<CertificateResolver>) -> Result<Self> {
        let roots = TrustedRoots::load(config.roots_file.as_deref())?;
        let storage = Storage::open(&server.data, &config)?;
        match storage.certificate.read()?.map(|pem| Certificate::from_pem(&pem)) {
            Some(Ok(certificate)) => resolver.set_certificate(certificate),
            Some(Err(error)) => warn!(%error, "the stored certificate is damaged, and will be replaced"),
            None => {}
        }
        Ok(Self { config, host: server.host, roots, storage, resolver })
    }

    pub async fn run(self: Arc<Self>, metrics: &Metrics) -> Infallible {
        // Whichever challenge worked last is tried first.
        let mut challenge = Challenge::Http;
        loop {
            if let Some(certificate) = self.resolver.certificate() {
                let expiry = certificate.expires_at.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
                metrics.certificate_expiry.set(expiry.as_secs() as i64);
                while let Some(wait) = certificate.time_until_renewal(SystemTime::now()) {
                    sleep(wait.min(MAX_SLEEP)).await;
                }
            }
            let certificate = self.obtain_with_retries(&mut challenge).await;
            self.resolver.set_certificate(certificate.clone());
            info!(expires = fmt_http_date(certificate.expires_at), "obtained a certificate");
            // Without this pause, a clock that is far ahead would order certificates without end.
            if certificate.time_until_renewal(SystemTime::now()).is_none() {
                warn!("the new certificate is already due for renewal. Check the date on this machine");
                sleep(certificate.lifetime / 3).await;
            }
        }
    }

    async fn obtain_with_retries(self: &Arc<Self>, challenge: &mut Challenge) -> Certificate {
        info!(authority = self.config.acme_directory.host_str(), "ordering a certificate");
        let mut backoff = Backoff::default();
        loop {
            // In a task of its own, because instant-acme panics on some malformed answers.
            let failure = match tokio::spawn(self.clone().obtain(*challenge)).await {
                Ok(Ok(certificate)) => return certificate,
                Ok(Err(failure)) => failure,
                Err(panic) => Failure { error: panic.into(), challenge: Some(*challenge) },
            };
            // Many home connections block port 80, and some only port 443.
            *challenge = failure.challenge.map_or(*challenge, Challenge::other);
            let delay = backoff.next_delay(failure.challenge.is_some(), failure.retry_after());
            self.report(&failure, delay);
            sleep(delay).await;
        }
    }

    async fn obtain(self: Arc<Self>, challenge: Challenge) -> Result<Certificate, Failure> {
        let http = AcmeHttp(self.roots.http_agent(REQUEST_TIMEOUT));
        let order = acme::place_order(&self.config, http, &self.storage.account_key).await;
        let order = order.map_err(|error| Failure { error, challenge: None })?;
        let failure = |error| Failure { error, challenge: Some(challenge) };
        let pem = acme::complete_order(order, &self.config.domain, challenge, &self.resolver).await.map_err(failure)?;
        let certificate = Certificate::from_pem(pem.as_bytes()).map_err(failure)?;
        if let Err(error) = self.storage.certificate.write(pem).await {
            error!(
                error = format!("{error:#}"),
                "the certificate is served but not stored, so a restart will order another"
            );
        }
        Ok(certificate)
    }

    fn report(&self, failure: &Failure, delay: Duration) {
        let (advice, cause) = (failure.advice(&self.config, self.host), failure.cause());
        let retry_seconds = delay.as_secs();
        match self.resolver.certificate().filter(|certificate| !certificate.has_expired()) {
            Some(old) => {
                let expires = fmt_http_date(old.expires_at);
                warn!(
                    cause,
                    retry_seconds, expires, "cannot renew the certificate, so the old one is served. {advice}"
                );
            }
            None => error!(cause, retry_seconds, "cannot obtain a certificate. {advice}"),
        }
    }
}

/// Counts the failures since the last certificate.
#[derive(Default)]
struct Backoff {
    before_an_order: usize,
    after_an_order: usize,
}

impl Backoff {
    fn next_delay(&mut self, placed_an_order: bool, retry_after: Option<Duration>) -> Duration {
        let (failures, delays) = match placed_an_order {
            true => (&mut self.after_an_order, DELAYS_AFTER_AN_ORDER),
            false => (&mut self.before_an_order, DELAYS_BEFORE_AN_ORDER),
        };
        let delay = Duration::from_secs(delays[(*failures).min(delays.len() - 1)]);
        *failures += 1;
        delay.max(retry_after.unwrap_or_default().min(MAX_RETRY_AFTER))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn no_hour_has_five_failed_orders_whatever_else_fails(orders in prop::collection::vec(any::<bool>(), 0..100)) {
            let (mut backoff, mut now, mut ordered_at) = (Backoff::default(), Duration::ZERO, Vec::new());
            for placed_an_order in orders {
                ordered_at.extend(placed_an_order.then_some(now));
                let delay = backoff.next_delay(placed_an_order, None);
                prop_assert!(delay <= Duration::from_hours(1));
                now += delay;
            }
            prop_assert!(ordered_at.windows(5).all(|five| five[4] - five[0] > Duration::from_hours(1)));
        }
    }

    #[test]
    fn the_authority_can_lengthen_a_wait_but_not_for_ever() {
        let first_delay = |asked| Backoff::default().next_delay(false, Some(Duration::from_secs(asked))).as_secs();
        assert_eq!([0, 7200, u64::MAX].map(first_delay), [1, 7200, 7 * 24 * 3600]);
    }
}
