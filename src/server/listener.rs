//! Binding the ports, and accepting from them.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use tracing::warn;

use crate::config::{Config, Listen, WebPort};
use crate::error::{Error, Problem};

/// The usual 128 leaves much of a class that arrives at once unanswered.
const BACKLOG: i32 = 4096;
/// Without a cap, a client that never reads pins megabytes in the kernel.
const SOCKET_BUFFER_BYTES: usize = 32 * 1024;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
/// Failures to accept that are closer together than this are logged once.
const WARNING_INTERVAL: Duration = Duration::from_secs(60);

pub struct Listeners {
    pub telnet: Listener,
    pub web: Option<Listener>,
}

pub struct Listener {
    socket: TcpListener,
    pub address: SocketAddr,
    last_failure: Option<Instant>,
}

impl Listeners {
    pub fn bind(config: &Config) -> Result<Self, Error> {
        let Listen { address, port, web } = config.listen;
        let bind = |port: u16, key: &str| {
            Listener::bind(address, port).map_err(|error| explain(&error, config, port, key))
        };
        let telnet = bind(port, "port")?;
        let web = match web {
            WebPort::Off => None,
            WebPort::Chosen(web_port) => Some(bind(web_port, "web_port")?),
            WebPort::Default(_) if port == 0 => Some(bind(0, "web_port")?),
            WebPort::Default(web_port) => bind(web_port, "web_port")
                .inspect_err(|error| warn!("going on without the web pages: {error}"))
                .ok(),
        };
        Ok(Self { telnet, web })
    }
}

fn explain(error: &io::Error, config: &Config, port: u16, key: &str) -> Error {
    let (reason, advice, key) = match error.kind() {
        ErrorKind::AddrInUse => {
            ("it is in use".to_owned(), "Stop the program that has it, or choose another port", key)
        }
        ErrorKind::AddrNotAvailable => {
            ("this machine has no such address".to_owned(), "Choose one that it has", "bind")
        }
        _ => (error.to_string(), "Choose another port, above 1023,", key),
    };
    let place = match config.listen.address {
        Some(address) => format!("port {port} of {address}"),
        None => format!("port {port}"),
    };
    let file = config
        .file
        .as_ref()
        .map_or("a --config file".to_owned(), |file| file.display().to_string());
    let remedy =
        format!("{advice} with --{}, or with [server] {key} in {file}.", key.replace('_', "-"));
    Problem::Listen { place, reason, remedy }.into()
}

impl Listener {
    fn bind(address: Option<IpAddr>, port: u16) -> io::Result<Self> {
        let on = |address: IpAddr| listen(SocketAddr::new(address, port));
        let socket = match address {
            Some(address) => on(address)?,
            None => match on(Ipv6Addr::UNSPECIFIED.into()) {
                // A machine can have IPv6 switched off.
                Err(error) if error.kind() != ErrorKind::AddrInUse => {
                    on(Ipv4Addr::UNSPECIFIED.into())?
                }
                both => both?,
            },
        };
        Ok(Self { address: socket.local_addr()?, socket, last_failure: None })
    }

    /// The next connection, or `None` once the server is stopping. It outlasts every error.
    pub async fn accept(
        &mut self,
        stopping: &CancellationToken,
    ) -> Option<(TcpStream, SocketAddr)> {
        loop {
            match stopping.run_until_cancelled(self.socket.accept()).await? {
                Ok((stream, peer)) => {
                    // On Linux a connection inherits its listener's options. Elsewhere it may not.
                    if cfg!(target_os = "linux") || tune(&SockRef::from(&stream)).is_ok() {
                        return Some((
                            stream,
                            SocketAddr::new(peer.ip().to_canonical(), peer.port()),
                        ));
                    }
                }
                Err(error)
                    if matches!(
                        error.kind(),
                        ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset
                    ) => {}
                Err(error) => {
                    if self
                        .last_failure
                        .replace(Instant::now())
                        .is_none_or(|last| last.elapsed() > WARNING_INTERVAL)
                    {
                        warn!(%error, "cannot accept connections for now; newcomers are waiting");
                    }
                    tokio::time::sleep(ACCEPT_RETRY).await;
                }
            }
        }
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // Lets a restart have the port at once. Windows allows that anyway, and would take this as
    // leave to share the port.
    socket.set_reuse_address(cfg!(unix))?;
    tune(&socket)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

fn tune(socket: &Socket) -> io::Result<()> {
    socket.set_tcp_nodelay(true)?;
    // Otherwise the urgent byte of a telnet Synch is taken out of the middle of a command.
    socket.set_out_of_band_inline(true)?;
    socket.set_send_buffer_size(SOCKET_BUFFER_BYTES)?;
    socket.set_recv_buffer_size(SOCKET_BUFFER_BYTES)?;
    let keepalive = TcpKeepalive::new().with_time(Duration::from_secs(60));
    socket.set_tcp_keepalive(&keepalive.with_interval(Duration::from_secs(10)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn an_accepted_connection_is_tuned() {
        let mut listener = Listener::bind(Some(Ipv4Addr::LOCALHOST.into()), 0).unwrap();
        let _client = TcpStream::connect(listener.address).await.unwrap();
        let (stream, _) = listener.accept(&CancellationToken::new()).await.unwrap();
        let socket = SockRef::from(&stream);
        assert!(socket.tcp_nodelay().unwrap() && socket.keepalive().unwrap());
        assert!(socket.out_of_band_inline().unwrap());
        // Linux doubles the figure, for its own bookkeeping.
        assert!(socket.send_buffer_size().unwrap() <= 2 * SOCKET_BUFFER_BYTES);
    }

    #[tokio::test]
    async fn a_busy_web_port_is_fatal_only_if_it_was_chosen() {
        let busy = Listener::bind(Some(Ipv4Addr::LOCALHOST.into()), 0).unwrap();
        let mut config = Config::from_toml("[server]\nbind = 'localhost'").unwrap();
        // Port 0 would move the default web port too, so borrow a number that is free.
        config.listen.port = Listener::bind(config.listen.address, 0).unwrap().address.port();

        config.listen.web = WebPort::Default(busy.address.port());
        assert!(Listeners::bind(&config).unwrap().web.is_none());
        config.listen =
            Listen { port: 0, web: WebPort::Chosen(busy.address.port()), ..config.listen };
        assert!(Listeners::bind(&config).err().unwrap().to_string().contains("--web-port"));
    }
}
