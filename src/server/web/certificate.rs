//! The certificate for HTTPS: one from the host's files, or else one that the server makes.

use std::path::Path;
use std::sync::Arc;

use jiff::Timestamp;
use rcgen::{CertificateParams, DnType, ExtendedKeyUsagePurpose, KeyPair};
use sha2::{Digest, Sha256};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::{self, PemObject};
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime};
use tokio_rustls::rustls::server::ParsedCertificate;
use tokio_rustls::rustls::{self, CertificateError, RootCertStore, ServerConfig};
use tracing::warn;

use crate::config::TlsFiles;
use crate::error::{Error, Problem};

/// A certificate that is in date, with its key.
#[derive(Clone)]
pub struct Certificate {
    pub(super) pem: Pem,
    pub(super) acceptor: TlsAcceptor,
    /// The server's own, without those of its issuers.
    first: CertificateDer<'static>,
}

impl Certificate {
    pub async fn load(files: &TlsFiles) -> Result<Self, Error> {
        let pem = Pem::read(files).await.map_err(Problem::Tls)?;
        let certificate = Self::new(pem, files).map_err(Problem::Tls)?;
        // A proxy in front of the server may have the certificate for that name.
        if let Err(why) = certificate.check_name(files) {
            warn!("{why}");
        }
        Ok(certificate)
    }

    /// A new self-signed certificate and its key, in PEM. It never expires, and names none of the
    /// machine's changing addresses, so that its fingerprint can stay the same.
    pub fn make_own() -> Result<String, Error> {
        let make = || -> Result<String, rcgen::Error> {
            let key = KeyPair::generate()?;
            let mut details = CertificateParams::new(["localhost".to_owned()])?;
            details.distinguished_name.push(DnType::CommonName, "hurklehall");
            details.extended_key_usages = vec![ExtendedKeyUsagePurpose::ServerAuth];
            Ok(details.self_signed(&key)?.pem() + &key.serialize_pem())
        };
        Ok(make().map_err(|error| Problem::Tls(format!("no certificate was made: {error}")))?)
    }

    /// Reads what [`Certificate::make_own`] made, and `database` kept.
    pub fn own(text: String, database: &Path) -> Result<Self, Error> {
        let pem = Pem { certificates: text.clone(), key: text };
        let files = TlsFiles { cert: database.into(), key: database.into(), host: None };
        Ok(Self::new(pem, &files).map_err(Problem::Tls)?)
    }

    /// `files` says where `pem` came from, for the message about what is wrong with it.
    pub(super) fn new(pem: Pem, files: &TlsFiles) -> Result<Self, String> {
        let cert_file = files.cert.display();
        let key_file = files.key.display();
        let chain = pem.chain().map_err(|why| format!("{cert_file} {why}"))?;
        let key = pem.key().map_err(|why| format!("{key_file} {why}"))?;
        let first = chain[0].clone();
        check_dates(&first).map_err(|why| format!("the certificate in {cert_file} {why}"))?;
        #[allow(deprecated, reason = "it has no post-quantum keys, but needs only a C compiler")]
        let provider = Arc::new(ring::default_provider());
        let builder = ServerConfig::builder_with_provider(provider);
        let builder = builder.with_safe_default_protocol_versions().expect("ring supports them");
        match builder.with_no_client_auth().with_single_cert(chain, key) {
            Ok(mut config) => {
                config.alpn_protocols = vec![b"http/1.1".to_vec()];
                Ok(Self { pem, acceptor: TlsAcceptor::from(Arc::new(config)), first })
            }
            Err(rustls::Error::InconsistentKeys(_)) => Err(format!(
                "{key_file} is not the key of the first certificate in {cert_file}. The server's \
                 own certificate must come before those of its issuers."
            )),
            Err(rustls::Error::InvalidCertificate(_)) => Err(format!(
                "the first certificate in {cert_file} cannot be used. It is damaged, or older than \
                 X.509 version 3."
            )),
            Err(_) => Err(format!(
                "the key in {key_file} cannot be used. It must be RSA of 2048 to 4096 bits, ECDSA \
                 P-256 or P-384, or Ed25519."
            )),
        }
    }

    /// Its SHA-256, as a browser shows it.
    pub fn fingerprint(&self) -> String {
        Sha256::digest(&self.first).iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// Fails if a browser would distrust it at the public address.
    pub(super) fn check_name(&self, files: &TlsFiles) -> Result<(), String> {
        let Some(host) = &files.host else { return Ok(()) };
        if let Ok(parsed) = ParsedCertificate::try_from(&self.first)
            && let Ok(name) = ServerName::try_from(host.as_str())
            && verify_server_name(&parsed, &name).is_ok()
        {
            return Ok(());
        }
        Err(format!("the certificate in {} is not for {host}.", files.cert.display()))
    }
}

/// Verifies it against no issuers at all. That always fails, but the dates are looked at first.
fn check_dates(certificate: &CertificateDer<'_>) -> Result<(), String> {
    let verified = ParsedCertificate::try_from(certificate).and_then(|parsed| {
        let no_roots = RootCertStore::empty();
        verify_server_cert_signed_by_trust_anchor(&parsed, &no_roots, &[], UnixTime::now(), &[])
    });
    let moment = |time: UnixTime| {
        let time = Timestamp::from_second(time.as_secs() as i64).unwrap_or(Timestamp::MAX);
        time.strftime("%F %R UTC")
    };
    let Err(rustls::Error::InvalidCertificate(fault)) = verified else { return Ok(()) };
    match fault {
        CertificateError::ExpiredContext { not_after, .. } => {
            Err(format!("expired on {}. Renew it.", moment(not_after)))
        }
        CertificateError::NotValidYetContext { not_before, .. } => {
            Err(format!("is not valid until {}. Check this machine's clock.", moment(not_before)))
        }
        _ => Ok(()),
    }
}

/// The text of the two files.
#[derive(Clone, PartialEq)]
pub struct Pem {
    certificates: String,
    key: String,
}

impl Pem {
    pub async fn read(files: &TlsFiles) -> Result<Self, String> {
        let certificates = read_text(&files.cert).await?;
        let key = read_text(&files.key).await?;
        Ok(Self { certificates, key })
    }

    fn chain(&self) -> Result<Vec<CertificateDer<'static>>, String> {
        let sections = CertificateDer::pem_slice_iter(self.certificates.as_bytes());
        let chain: Vec<_> = sections.collect::<Result<_, _>>().map_err(damaged)?;
        if chain.is_empty() {
            return Err(lacks("certificate", "CERTIFICATE"));
        }
        Ok(chain)
    }

    fn key(&self) -> Result<PrivateKeyDer<'static>, String> {
        // Both of PEM's ways to protect a key use one of these labels.
        if self.key.contains("BEGIN ENCRYPTED") || self.key.contains("Proc-Type: 4,ENCRYPTED") {
            return Err("is protected by a passphrase. Make a copy without one: openssl pkey -in \
                        OLD -out NEW"
                .to_owned());
        }
        match PrivateKeyDer::from_pem_slice(self.key.as_bytes()) {
            Ok(key) => Ok(key),
            Err(pem::Error::NoItemsFound) => Err(lacks("private key", "PRIVATE KEY")),
            Err(error) => Err(damaged(error)),
        }
    }
}

async fn read_text(path: &Path) -> Result<String, String> {
    let bytes = tokio::fs::read(path)
        .await
        .map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
    Ok(text.into_owned())
}

fn lacks(what: &str, label: &str) -> String {
    format!(
        "holds no {what} in PEM, which is text with a line like \"-----BEGIN {label}-----\". \
         Check that the two files are not swapped, and convert a .pfx or .der file with openssl."
    )
}

/// The parser's own message is left out, since it can quote a line of the key.
fn damaged(_: pem::Error) -> String {
    "is damaged or cut short. Copy it again.".to_owned()
}
