//! One order for a certificate, by ACME (RFC 8555): the account, the challenge, and the download.

use super::acme_http::AcmeHttp;
use super::resolver::{CertificateResolver, ChallengeAnswer};
use super::storage::PemFile;
use crate::config::HttpsConfig;
use crate::tls_client::crypto_provider;
use anyhow::{Context, Result, bail};
use instant_acme::{
    Account, AuthorizationStatus, ChallengeHandle, ChallengeType, Identifier, Key, NewOrder, Order, OrderStatus,
    RetryPolicy,
};
use rcgen::{CertificateParams, CustomExtension, DistinguishedName, KeyPair, PKCS_ECDSA_P256_SHA256};
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::pki_types::pem::PemObject;
use rustls::sign::CertifiedKey;
use std::sync::Arc;
use std::time::Duration;

const POLLING: RetryPolicy = RetryPolicy::new().backoff(1.5).timeout(Duration::from_mins(3));

/// How the authority checks that the domain leads here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Challenge {
    /// It fetches a path from port 80.
    #[strum(to_string = "http-01")]
    Http,
    /// It makes a special handshake with port 443.
    #[strum(to_string = "tls-alpn-01")]
    TlsAlpn,
}

impl Challenge {
    pub const fn other(self) -> Self {
        match self {
            Self::Http => Self::TlsAlpn,
            Self::TlsAlpn => Self::Http,
        }
    }
}

pub async fn place_order(config: &HttpsConfig, http: AcmeHttp, key_file: &PemFile) -> Result<Order> {
    let key = account_key(key_file).await?;
    // This finds the key's account, or makes one. So the key is all there is to store.
    let (account, _) = Account::builder_with_http(Box::new(http))
        .create_from_key((Key::from_pkcs8_der(key.clone_key())?, key.into()), config.acme_directory.to_string())
        .await?;
    Ok(account.new_order(&NewOrder::new(&[Identifier::Dns(config.domain.clone())])).await?)
}

/// rcgen's default is P-384, which an account cannot use, and which makes each handshake slower.
fn new_key() -> Result<KeyPair> {
    Ok(KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256)?)
}

/// The stored key, or a new one if that is missing or damaged.
async fn account_key(file: &PemFile) -> Result<PrivatePkcs8KeyDer<'static>> {
    let stored = file.read()?.and_then(|pem| PrivatePkcs8KeyDer::from_pem_slice(&pem).ok());
    if let Some(key) = stored.filter(|key| Key::from_pkcs8_der(key.clone_key()).is_ok()) {
        return Ok(key);
    }
    let key = new_key()?;
    file.write(key.serialize_pem()).await?;
    Ok(key.serialize_der().into())
}

/// Gives a new private key and its chain, as PEM.
pub async fn complete_order(
    mut order: Order,
    domain: &str,
    challenge: Challenge,
    resolver: &CertificateResolver,
) -> Result<String> {
    let validation = validate(&mut order, challenge, resolver).await;
    resolver.set_challenge(None);
    validation?;
    let (key, mut request) = (new_key()?, CertificateParams::new([domain.to_owned()])?);
    request.distinguished_name = DistinguishedName::new();
    order.finalize_csr(request.serialize_request(&key)?.der()).await?;
    Ok(key.serialize_pem() + &order.poll_certificate(&POLLING).await?)
}

async fn validate(order: &mut Order, challenge: Challenge, resolver: &CertificateResolver) -> Result<()> {
    let mut authorizations = order.authorizations();
    let mut authorization = authorizations.next().await.context("the order has no authorization")??;
    // An authority remembers a recent validation.
    if authorization.status == AuthorizationStatus::Pending {
        let kind = match challenge {
            Challenge::Http => ChallengeType::Http01,
            Challenge::TlsAlpn => ChallengeType::TlsAlpn01,
        };
        let mut offer =
            authorization.challenge(kind).with_context(|| format!("the authority offers no {challenge}"))?;
        resolver.set_challenge(Some(answer(challenge, &offer)?));
        offer.set_ready().await?;
    }
    let outcome = order.poll_ready(&POLLING).await;
    if matches!(outcome, Ok(OrderStatus::Ready)) {
        return Ok(());
    }
    // The challenge has the cause, where the order may say only that it is invalid.
    if let Some(Ok(mut authorization)) = order.authorizations().next().await
        && let Ok(state) = authorization.refresh().await
        && let Some(problem) = state.challenges.iter().find_map(|challenge| challenge.error.clone())
    {
        bail!(instant_acme::Error::Api(problem));
    }
    bail!("the order is {:?}", outcome?)
}

fn answer(challenge: Challenge, offer: &ChallengeHandle) -> Result<ChallengeAnswer> {
    let proof = offer.key_authorization();
    if challenge == Challenge::Http {
        return Ok(ChallengeAnswer::Http { token: offer.token.clone(), key_authorization: proof.as_str().to_owned() });
    }
    let mut params = CertificateParams::new([offer.identifier().to_string()])?;
    params.custom_extensions.push(CustomExtension::new_acme_identifier(proof.digest().as_ref()));
    let key = new_key()?;
    let chain = vec![params.self_signed(&key)?.into()];
    // Not `CertifiedKey::from_der`, which would refuse the certificate for its critical extension.
    let key = crypto_provider().key_provider.load_private_key(PrivatePkcs8KeyDer::from(key.serialize_der()).into())?;
    Ok(ChallengeAnswer::TlsAlpn(Arc::new(CertifiedKey::new(chain, key))))
}
