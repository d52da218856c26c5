//! The ACME account's key and the certificate on disk, as PEM files that only their owner can read.

use crate::config::HttpsConfig;
use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use std::fs::{self, DirBuilder};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub struct Storage {
    pub account_key: PemFile,
    /// The private key and then the chain. They are one file so that they are replaced together.
    pub certificate: PemFile,
}

impl Storage {
    /// Fails if the folder cannot be written: each start would order a certificate, and soon meet the authority's limit.
    pub fn open(data: &Path, config: &HttpsConfig) -> Result<Self> {
        // Each authority has a folder, so that a certificate from a staging server is not kept for the real one.
        let authority = data_encoding::HEXLOWER.encode(&Sha256::digest(config.acme_directory.as_str())[..4]);
        let folder = data.join("tls").join(authority);
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        fs::create_dir_all(data)
            .and_then(|()| builder.recursive(true).create(&folder))
            .and_then(|()| NamedTempFile::new_in(&folder))
            .with_context(|| format!("cannot write to {} (in FORGE_APP_DATA)", folder.display()))?;
        Ok(Self {
            account_key: PemFile(folder.join("account.key")),
            certificate: PemFile(folder.join(format!("{}.pem", config.domain))),
        })
    }
}

#[derive(Clone)]
pub struct PemFile(PathBuf);

impl PemFile {
    pub fn read(&self) -> Result<Option<Vec<u8>>> {
        match fs::read(&self.0) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            outcome => outcome.map(Some).with_context(|| format!("cannot read {}", self.0.display())),
        }
    }

    /// Replaces the file whole, or not at all.
    pub async fn write(&self, pem: String) -> Result<()> {
        let path = self.0.clone();
        let write = move || -> std::io::Result<()> {
            // A temporary file has mode 0600 from the start.
            let mut file = NamedTempFile::new_in(path.with_file_name(""))?;
            file.write_all(pem.as_bytes())?;
            file.as_file().sync_all()?;
            file.persist(path)?;
            Ok(())
        };
        tokio::task::spawn_blocking(write).await?.with_context(|| format!("cannot write {}", self.0.display()))
    }
}
