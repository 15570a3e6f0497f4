//! The web port over TLS, with certificates that the tests make.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use futures::{SinkExt, StreamExt};
use hurklehall::{Config, Server};
use sha2::{Digest, Sha256};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};
use tokio_tungstenite::tungstenite::Message;

use crate::support::*;

pub const HOST: &str = "school.test";

/// A self-signed certificate for `HOST`, and its key.
pub struct Certificate(rcgen::CertifiedKey<rcgen::KeyPair>);

impl Certificate {
    pub fn new() -> Self {
        Self(rcgen::generate_simple_self_signed([HOST.to_owned()]).unwrap())
    }

    /// One for `host` that is valid from the start of the first year to the start of the second.
    fn dated(host: &str, [from, until]: [i32; 2]) -> Self {
        let mut details = rcgen::CertificateParams::new([host.to_owned()]).unwrap();
        details.not_before = rcgen::date_time_ymd(from, 1, 1);
        details.not_after = rcgen::date_time_ymd(until, 1, 1);
        let signing_key = rcgen::KeyPair::generate().unwrap();
        Self(rcgen::CertifiedKey { cert: details.self_signed(&signing_key).unwrap(), signing_key })
    }

    fn cert_pem(&self) -> String {
        self.0.cert.pem()
    }

    fn key_pem(&self) -> String {
        self.0.signing_key.serialize_pem()
    }

    pub fn save(&self, folder: &Path) {
        std::fs::write(folder.join("cert.pem"), self.cert_pem()).unwrap();
        std::fs::write(folder.join("key.pem"), self.key_pem()).unwrap();
    }

    /// Connects as a client that trusts this certificate alone.
    async fn connect(&self, web: SocketAddr) -> std::io::Result<TlsStream<TcpStream>> {
        connect(web, self.0.cert.der().clone(), HOST).await
    }

    async fn ask(&self, web: SocketAddr, request: &str, headers: &str, body: &str) -> String {
        let mut stream = self.connect(web).await.unwrap();
        let length = body.len();
        let head = format!("{request} HTTP/1.1\r\nHost: {HOST}\r\nContent-Length: {length}\r\n");
        stream.write_all(format!("{head}{headers}\r\n{body}").as_bytes()).await.unwrap();
        let mut reply = String::new();
        soon(stream.read_to_string(&mut reply)).await.unwrap();
        reply
    }
}

async fn connect(
    web: SocketAddr,
    trusted: CertificateDer<'static>,
    host: &'static str,
) -> std::io::Result<TlsStream<TcpStream>> {
    let mut roots = RootCertStore::empty();
    roots.add(trusted).unwrap();
    #[allow(deprecated, reason = "it is the provider that the server is built with")]
    let provider = Arc::new(ring::default_provider());
    let mut config = ClientConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    config.alpn_protocols = vec![b"h2".to_vec(), b"http/1.1".to_vec()];
    let stream = TcpStream::connect(web).await?;
    TlsConnector::from(Arc::new(config)).connect(host.try_into().unwrap(), stream).await
}

/// Starts on the two files in `folder`.
pub async fn start(folder: &Path, settings: &str) -> Result<Server, String> {
    let folder = folder.display();
    let settings = format!(
        "[server]\nbind = '127.0.0.1'\nport = 0\ndatabase = '{folder}/test.db'\n\
         tls_cert = '{folder}/cert.pem'\ntls_key = '{folder}/key.pem'\n{settings}"
    );
    let config = Config::from_toml(&settings).unwrap().with_teacher_key(KEY).unwrap();
    Server::start(config).await.map_err(|error| error.to_string())
}

struct Secure {
    server: Server,
    web: SocketAddr,
    certificate: Certificate,
    folder: TempDir,
}

impl Secure {
    async fn start(settings: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let certificate = Certificate::new();
        certificate.save(folder.path());
        let server = start(folder.path(), settings).await.unwrap();
        Self { web: server.web_address().unwrap(), server, certificate, folder }
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    async fn stop(self) {
        self.server.stop().await.unwrap();
    }
}

#[tokio::test]
async fn a_websocket_outlives_a_renewal_and_newcomers_get_the_new_certificate() {
    let secure = Secure::start("").await;
    let stream = secure.certificate.connect(secure.web).await.unwrap();
    let opened = tokio_tungstenite::client_async(format!("wss://{HOST}/ws"), stream).await;
    let mut socket = opened.unwrap().0;
    soon(socket.next()).await.unwrap().unwrap();

    let renewed = Certificate::new();
    assert!(renewed.connect(secure.web).await.is_err());
    renewed.save(secure.folder.path());
    jump(1).await;
    until(async || renewed.connect(secure.web).await.ok()).await;
    assert!(renewed.ask(secure.web, "GET /health", "", "").await.ends_with("ok\n"));

    socket.send(Message::text("Ada")).await.unwrap();
    let reply = soon(socket.next()).await.unwrap().unwrap();
    assert!(reply.to_text().unwrap().contains("welcome"));
    drop(socket);
    secure.stop().await;
}

#[tokio::test]
async fn a_half_finished_renewal_is_logged_and_the_earlier_certificate_stays() {
    let folder = TempDir::new().unwrap();
    let certificate = Certificate::new();
    certificate.save(folder.path());
    let server = Process::start(folder.path(), "[server]\ntls_cert='cert.pem'\ntls_key='key.pem'");
    let url = server.banner.lines().find_map(|line| line.trim().strip_prefix("https://")).unwrap();
    let web = url.trim_end_matches('/').parse().unwrap();
    assert!(server.banner.contains("Give its name with --public-url"), "{}", server.banner);

    std::fs::write(folder.path().join("cert.pem"), Certificate::new().cert_pem()).unwrap();
    let log = || std::fs::read_to_string(folder.path().join("log")).unwrap();
    until(async || log().contains("is not the key of").then_some(())).await;
    assert!(certificate.ask(web, "GET /health", "", "").await.ends_with("ok\n"));
}

#[tokio::test]
async fn a_bad_file_is_refused_with_its_name_and_the_cause() {
    let folder = TempDir::new().unwrap();
    let good = Certificate::new();
    let cert = good.cert_pem();
    let key = good.key_pem();
    let locked = key.replace("PRIVATE KEY", "ENCRYPTED PRIVATE KEY");
    let other_key = Certificate::new().key_pem();
    let no_cert = key.replace("PRIVATE KEY", "CERTIFICATE");
    let no_key = cert.replace("CERTIFICATE", "PRIVATE KEY");
    for (cert, key, cause) in [
        (key.as_bytes(), cert.as_bytes(), "cert.pem holds no certificate"),
        (good.0.cert.der(), key.as_bytes(), "cert.pem holds no certificate"),
        (&cert.as_bytes()[..200], key.as_bytes(), "cert.pem is damaged"),
        (no_cert.as_bytes(), key.as_bytes(), "cert.pem cannot be used"),
        (cert.as_bytes(), b"", "key.pem holds no private key"),
        (cert.as_bytes(), locked.as_bytes(), "key.pem is protected by a passphrase"),
        (cert.as_bytes(), other_key.as_bytes(), "key.pem is not the key of"),
        (cert.as_bytes(), no_key.as_bytes(), "key.pem cannot be used"),
    ] {
        std::fs::write(folder.path().join("cert.pem"), cert).unwrap();
        std::fs::write(folder.path().join("key.pem"), key).unwrap();
        let refusal = start(folder.path(), "").await.unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    std::fs::remove_file(folder.path().join("key.pem")).unwrap();
    assert!(start(folder.path(), "").await.unwrap_err().contains("cannot read"));
    assert!(!folder.path().join("test.db").exists());
}

#[tokio::test]
async fn one_file_saved_on_windows_can_hold_both_the_certificate_and_the_key() {
    let folder = TempDir::new().unwrap();
    let certificate = Certificate::new();
    let both = format!("\u{feff}{}{}", certificate.cert_pem(), certificate.key_pem());
    for name in ["cert.pem", "key.pem"] {
        std::fs::write(folder.path().join(name), both.replace('\n', "\r\n")).unwrap();
    }
    let server = start(folder.path(), "").await.unwrap();
    certificate.connect(server.web_address().unwrap()).await.unwrap();
    server.stop().await.unwrap();
}

#[test]
fn settings_that_do_not_go_together_are_refused() {
    let folder = TempDir::new().unwrap();
    for (flags, cause) in [
        ("--tls-cert c", "Add --tls-key"),
        ("--tls-key k", "Add --tls-cert"),
        ("--tls-cert c --tls-key k --public-url http://school.test", "must begin https://"),
    ] {
        let refusal = run(folder.path(), &format!("{SERVE} {flags}")).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[tokio::test]
async fn a_stalled_handshake_is_closed_and_holds_nobody_up() {
    let secure = Secure::start("").await;
    let mut silent = Client::open(secure.web).await;
    let mut stalled = Client::open(secure.web).await;
    stalled.write(b"\x16\x03\x01").await;
    assert!(secure.certificate.ask(secure.web, "GET /health", "", "").await.ends_with("ok\n"));
    jump(10).await;
    assert_eq!(silent.read_to_close().await, "");
    assert_eq!(stalled.read_to_close().await, "");
    secure.stop().await;
}

#[tokio::test]
async fn plain_http_is_sent_to_https() {
    let secure = Secure::start("").await;
    let reply = get(secure.web, "/board?room=CDFG").await;
    assert!(reply.starts_with("HTTP/1.1 307"), "{reply}");
    assert!(reply.contains(&format!("location: https://{}/board?room=CDFG\r", secure.web)));
    secure.stop().await;

    let secure = Secure::start("public_url = 'https://school.test/games'").await;
    for path in ["/teach", "/games/teach"] {
        let reply = get(secure.web, path).await;
        assert!(reply.contains("location: https://school.test/games/teach\r"), "{reply}");
    }
    secure.stop().await;
}

#[tokio::test]
async fn slips_say_https() {
    let secure = Secure::start("").await;
    let ask = async |request, headers, body| {
        secure.certificate.ask(secure.web, request, headers, body).await
    };
    let signed_in = ask("POST /teach/sign-in", "", KEY).await;
    let token = signed_in.rsplit('"').nth(1).unwrap();
    let header = format!("X-Sign-In: {token}\r\n");
    let own = format!("\"https://{}/\"", secure.web);
    for route in ["POST /teach/slips", "POST /teach/address"] {
        let reply = ask(route, &header, "").await;
        assert!(reply.contains(&own) && !reply.contains("\"http://"), "{reply}");
    }
    secure.stop().await;
}

#[test]
fn every_printed_link_is_the_public_one_which_the_certificate_covers() {
    let folder = TempDir::new().unwrap();
    Certificate::new().save(folder.path());
    let flags = "--tls-cert cert.pem --tls-key key.pem --public-url https://school.test:8023";
    let server = Process::spawn(hurklehall(folder.path()).args(flags.split(' ')));
    let words = server.banner.split_whitespace();
    let links: Vec<&str> = words.filter(|word| word.starts_with("http")).collect();
    let pages = links.iter().map(|link| link.split('=').next().unwrap());
    let expected = ["", "board#view", "teach"].map(|page| format!("https://{HOST}:8023/{page}"));
    assert_eq!(pages.collect::<Vec<_>>(), expected);
}

#[tokio::test]
#[ignore = "needs curl"]
async fn curl_follows_the_redirect_and_trusts_the_certificate() {
    let secure = Secure::start("").await;
    let port = secure.web.port();
    let mut curl = tokio::process::Command::new("curl");
    curl.args(["--silent", "--show-error", "--location", "--noproxy", "*", "--cacert"]);
    curl.arg(secure.file("cert.pem")).args(["--resolve", &format!("{HOST}:{port}:127.0.0.1")]);
    let output = curl.arg(format!("http://{HOST}:{port}/health")).output().await.unwrap();
    assert_eq!(output.stdout, b"ok\n", "{}", String::from_utf8_lossy(&output.stderr));
    secure.stop().await;
}

#[tokio::test]
async fn a_certificate_that_is_out_of_date_or_for_another_name_never_replaces_a_good_one() {
    let folder = TempDir::new().unwrap();
    let expired = Certificate::dated(HOST, [2001, 2002]);
    expired.save(folder.path());
    assert!(start(folder.path(), "").await.unwrap_err().contains("expired on 2002-01-01"));

    let good = Certificate::new();
    good.save(folder.path());
    let settings = "tls_cert = 'cert.pem'\ntls_key = 'key.pem'\npublic_url = 'https://school.test'";
    let _server = Process::start(folder.path(), &format!("[server]\n{settings}"));
    let log = || std::fs::read_to_string(folder.path().join("log")).unwrap();
    let web =
        until(async || log().split_once("web=")?.1.split_whitespace().next()?.parse().ok()).await;
    for (renewed, cause) in [
        (expired, "cert.pem expired on 2002-01-01"),
        (Certificate::dated(HOST, [3001, 3002]), "is not valid until 3001-01-01"),
        (Certificate::dated("other.test", [2001, 3001]), "is not for school.test"),
    ] {
        renewed.save(folder.path());
        until(async || log().contains(cause).then_some(())).await;
        assert!(good.ask(web, "GET /health", "", "").await.ends_with("ok\n"));
    }
}

#[tokio::test]
async fn the_server_makes_a_certificate_shows_its_fingerprint_and_keeps_it() {
    let folder = TempDir::new().unwrap();
    drop(Process::start(folder.path(), ""));
    let database = rusqlite::Connection::open(folder.path().join("hurklehall.db")).unwrap();
    let sql = "SELECT value FROM settings WHERE name = 'web_certificate'";
    let pem: String = database.query_row(sql, [], |row| row.get(0)).unwrap();
    drop(database);
    let made = CertificateDer::from_pem_slice(pem.as_bytes()).unwrap();
    let fingerprint: String = Sha256::digest(&made).iter().map(|it| format!("{it:02x}")).collect();

    let server = Process::start(folder.path(), "");
    assert!(server.banner.contains(&fingerprint), "{}", server.banner);
    let mut stream = connect(server.web(), made, "localhost").await.unwrap();
    assert_eq!(stream.get_ref().1.alpn_protocol(), Some(&b"http/1.1"[..]));
    stream.write_all(b"GET /teach HTTP/1.1\r\nHost: school.test\r\n\r\n").await.unwrap();
    let mut reply = String::new();
    soon(stream.read_to_string(&mut reply)).await.unwrap();
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
}

/// A plain request that names the server as another computer, or a proxy, would.
async fn ask_as(web: SocketAddr, host: &str, request: &str, body: &str) -> String {
    let mut client = Client::open(web).await;
    let head = format!("{request} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}", body.len());
    client.write(format!("{head}\r\n\r\n{body}").as_bytes()).await;
    String::from_utf8(client.read_through(b"\r\n\r\n").await).unwrap()
}

#[tokio::test]
async fn the_key_is_not_taken_over_plain_http_from_elsewhere_and_players_pages_are_as_ever() {
    let server = TestServer::start("").await;
    let host = format!("{HOST}:{}", server.web.port());
    let reply = ask_as(server.web, &host, "GET /teach", "").await;
    assert!(reply.contains(&format!("location: https://{host}/teach\r")), "{reply}");
    for (host, request, status) in [
        (&*host, "POST /teach/sign-in", "403"),
        (&host, "GET /", "200"),
        (&host, "GET /board", "200"),
        (HOST, "POST /teach/sign-in", "403"),
    ] {
        let reply = ask_as(server.web, host, request, KEY).await;
        assert_eq!(&reply[9..12], status, "{request} at {host}");
    }

    let stream = TcpStream::connect(server.web).await.unwrap();
    let opened = tokio_tungstenite::client_async(format!("ws://{host}/ws"), stream).await;
    let mut socket = opened.unwrap().0;
    soon(socket.next()).await.unwrap().unwrap();
    socket.send(Message::text(format!("teacher {KEY}"))).await.unwrap();
    let reply = soon(socket.next()).await.unwrap().unwrap();
    assert!(reply.to_text().unwrap().contains("not encrypted"), "{reply}");
}

#[tokio::test]
async fn a_proxy_with_an_https_public_url_carries_the_key() {
    let folder = TempDir::new().unwrap();
    let server = Process::start(folder.path(), "[server]\npublic_url = 'https://school.test/h'");
    let key = run(folder.path(), "key").unwrap();
    for request in ["POST /teach/sign-in", "POST /h/teach/sign-in"] {
        assert!(ask_as(server.web(), HOST, request, &key).await.starts_with("HTTP/1.1 200"));
        let over_http = format!("{HOST}\r\nOrigin: http://{HOST}");
        assert!(ask_as(server.web(), &over_http, request, &key).await.starts_with("HTTP/1.1 403"));
    }
}
