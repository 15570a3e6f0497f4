//! HTTPS: the handshake, and following the certificate's renewals.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio_rustls::server::TlsStream;
use tracing::{info, warn};

use super::certificate::{Certificate, Pem};
use crate::config::TlsFiles;
use crate::server::shared::Shared;

/// How often the files are read again, in case they were renewed.
const RENEWAL_CHECK: Duration = Duration::from_secs(1);
/// The first byte of a TLS handshake. No HTTP request begins with it.
const HANDSHAKE: u8 = 0x16;

pub struct Tls {
    in_use: watch::Sender<Certificate>,
}

/// A new connection to the web port.
pub enum Opened {
    Secure(Box<TlsStream<TcpStream>>),
    /// The client did not ask for TLS, and nothing has been read from it.
    Plain(TcpStream),
}

impl Tls {
    pub fn new(certificate: Certificate) -> Arc<Self> {
        Arc::new(Self { in_use: watch::Sender::new(certificate) })
    }

    /// Waits for as long as the client takes, so the caller must set a time limit.
    pub async fn open(&self, stream: TcpStream) -> io::Result<Opened> {
        let mut first_byte = [0];
        stream.peek(&mut first_byte).await?;
        if first_byte != [HANDSHAKE] {
            return Ok(Opened::Plain(stream));
        }
        let acceptor = self.in_use.borrow().acceptor.clone();
        let stream = acceptor.accept(stream).await?;
        Ok(Opened::Secure(Box::new(stream)))
    }

    /// Runs until the server stops. While the files are unusable, the last good ones stay in use.
    pub async fn follow_renewals(self: Arc<Self>, shared: Arc<Shared>, files: TlsFiles) {
        let mut complaint = None;
        while !shared.stopping.is_cancelled() {
            shared.wait(RENEWAL_CHECK).await;
            // Refused files are tried again, since a certificate's first day may have come.
            let earlier = complaint;
            complaint = self.renew(&files).await.err();
            if let Some(why) = &complaint
                && complaint != earlier
            {
                warn!("going on with the earlier TLS certificate: {why}");
            }
        }
    }

    async fn renew(&self, files: &TlsFiles) -> Result<(), String> {
        let pem = Pem::read(files).await?;
        let in_use = self.in_use.borrow().clone();
        if pem == in_use.pem {
            return Ok(());
        }
        let renewed = Certificate::new(pem, files)?;
        if in_use.check_name(files).is_ok() {
            renewed.check_name(files)?;
        }
        self.in_use.send_replace(renewed);
        info!("the renewed TLS certificate is in use");
        Ok(())
    }
}
