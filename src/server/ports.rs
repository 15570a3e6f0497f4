//! Opening the ports, and setting the options of their sockets.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use tracing::warn;

use crate::config::{Config, ExtraPort, Listen};
use crate::error::{Error, Problem};

/// The usual 128 leaves much of a class that arrives at once unanswered. Windows goes past 200 only
/// if the number is negative, which it calls `SOMAXCONN_HINT`.
const BACKLOG: i32 = if cfg!(windows) { -4096 } else { 4096 };
/// Without a cap on its buffers, a client that never reads pins megabytes in the kernel.
const TERMINAL_BUFFER_BYTES: usize = 32 * 1024;
/// Room for two of loopback's 64 KiB packets. With only one in flight, a download waits 40 ms for
/// each delayed acknowledgement.
const WEB_BUFFER_BYTES: usize = 128 * 1024;

pub struct Ports {
    pub telnet: OpenPort,
    pub ssh: Option<OpenPort>,
    pub web: Option<OpenPort>,
}

pub struct OpenPort {
    socket: TcpListener,
    pub address: SocketAddr,
    buffer_bytes: usize,
}

impl Ports {
    pub fn open(config: &Config) -> Result<Self, Error> {
        let Listen { address, port, ssh, web, web_address } = config.listen;
        let place = Place { address, address_key: "bind", port, port_key: "port" };
        let ssh_place = Place { port_key: "ssh_port", ..place };
        let mut web_place = Place { port_key: "web_port", ..place };
        if web_address.is_some() {
            web_place.address = web_address;
            web_place.address_key = "web_bind";
        }
        Ok(Self {
            telnet: place.open(TERMINAL_BUFFER_BYTES, config)?,
            web: web_place.open_extra(web, WEB_BUFFER_BYTES, config)?,
            ssh: ssh_place.open_extra(ssh, TERMINAL_BUFFER_BYTES, config)?,
        })
    }
}

/// Where to listen, and the settings that chose it.
#[derive(Clone, Copy)]
struct Place {
    address: Option<IpAddr>,
    address_key: &'static str,
    port: u16,
    port_key: &'static str,
}

impl Place {
    fn open(self, buffer_bytes: usize, config: &Config) -> Result<OpenPort, Error> {
        OpenPort::open(self.address, self.port, buffer_bytes)
            .map_err(|error| self.explain(&error, config))
    }

    /// A port that nobody chose is free if the telnet port is, and is done without if it is busy.
    fn open_extra(
        self,
        wanted: ExtraPort,
        buffer_bytes: usize,
        config: &Config,
    ) -> Result<Option<OpenPort>, Error> {
        let open = |port: u16| Self { port, ..self }.open(buffer_bytes, config).map(Some);
        match wanted {
            ExtraPort::Off => Ok(None),
            ExtraPort::Chosen(port) => open(port),
            ExtraPort::Default(_) if config.listen.port == 0 => open(0),
            ExtraPort::Default(port) if self.address_key != "bind" => open(port),
            ExtraPort::Default(port) => open(port).or_else(|error| {
                warn!("going on with no {}: {error}", self.port_key);
                Ok(None)
            }),
        }
    }

    fn explain(self, error: &io::Error, config: &Config) -> Error {
        let Self { address, address_key, port, port_key } = self;
        let place = match address {
            Some(address) => format!("port {port} of {address}"),
            None => format!("port {port}"),
        };
        let file = match &config.file {
            Some(file) => file.display().to_string(),
            None => "a --config file".to_owned(),
        };
        let problem = |reason: &str, advice: &str, key: &str| {
            let flag = key.replace('_', "-");
            let remedy = format!("{advice} with --{flag}, or with [server] {key} in {file}.");
            Problem::Listen { place, reason: reason.to_owned(), remedy }.into()
        };
        match error.kind() {
            ErrorKind::AddrInUse => {
                let advice = "Stop the program that has it, or choose another port";
                problem("it is in use", advice, port_key)
            }
            ErrorKind::AddrNotAvailable => {
                problem("this machine has no such address", "Choose one that it has", address_key)
            }
            _ => problem(&error.to_string(), "Choose another port, above 1023,", port_key),
        }
    }
}

impl OpenPort {
    fn open(address: Option<IpAddr>, port: u16, buffer_bytes: usize) -> io::Result<Self> {
        let on = |address: IpAddr| listen(SocketAddr::new(address, port), buffer_bytes);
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
        Ok(Self { address: socket.local_addr()?, socket, buffer_bytes })
    }

    /// The next connection, with its options set. An IPv4 peer has its IPv4 address.
    pub async fn accept(&self) -> io::Result<(TcpStream, SocketAddr)> {
        let (stream, peer) = self.socket.accept().await?;
        // Setting an option fails only on a connection that has been reset.
        tune(&SockRef::from(&stream), self.buffer_bytes).map_err(|_| ErrorKind::ConnectionReset)?;
        Ok((stream, SocketAddr::new(peer.ip().to_canonical(), peer.port())))
    }
}

fn listen(address: SocketAddr, buffer_bytes: usize) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // Lets a restart have the port at once. Windows allows that anyway, and would take this as
    // leave to share the port.
    socket.set_reuse_address(cfg!(unix))?;
    tune(&socket, buffer_bytes)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

fn tune(socket: &Socket, buffer_bytes: usize) -> io::Result<()> {
    socket.set_tcp_nodelay(true)?;
    // Otherwise the urgent byte of a telnet Synch is taken out of the middle of a command.
    socket.set_out_of_band_inline(true)?;
    socket.set_send_buffer_size(buffer_bytes)?;
    socket.set_recv_buffer_size(buffer_bytes)?;
    let keepalive = TcpKeepalive::new().with_time(Duration::from_secs(60));
    socket.set_tcp_keepalive(&keepalive.with_interval(Duration::from_secs(10)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_loopback() -> OpenPort {
        OpenPort::open(Some(Ipv4Addr::LOCALHOST.into()), 0, TERMINAL_BUFFER_BYTES).unwrap()
    }

    #[tokio::test]
    async fn an_accepted_connection_is_tuned() {
        let listener = on_loopback();
        let _client = TcpStream::connect(listener.address).await.unwrap();
        let (stream, _) = listener.accept().await.unwrap();
        let socket = SockRef::from(&stream);
        assert!(socket.tcp_nodelay().unwrap() && socket.keepalive().unwrap());
        assert!(socket.out_of_band_inline().unwrap());
        // Linux doubles the figure, for its own bookkeeping.
        assert!(socket.send_buffer_size().unwrap() <= 2 * TERMINAL_BUFFER_BYTES);
    }

    #[tokio::test]
    async fn the_web_port_can_have_an_address_of_its_own() {
        let config =
            Config::from_toml("[server]\nbind = 'localhost'\nport = 0\nweb_bind = '192.0.2.1'");
        let refusal = Ports::open(&config.unwrap()).err().unwrap().to_string();
        assert!(refusal.contains("of 192.0.2.1") && refusal.contains("--web-bind"), "{refusal}");
    }

    #[tokio::test]
    async fn a_busy_web_or_ssh_port_is_fatal_only_if_it_was_chosen() {
        let busy = on_loopback();
        let mut config = Config::from_toml("[server]\nbind = 'localhost'").unwrap();
        // Port 0 would move the default web port too, so borrow a number that is free.
        config.listen.port = on_loopback().address.port();

        config.listen.web = ExtraPort::Default(busy.address.port());
        config.listen.ssh = config.listen.web;
        let ports = Ports::open(&config).unwrap();
        assert!(ports.web.is_none() && ports.ssh.is_none());
        let listen =
            Listen { port: 0, ssh: ExtraPort::Chosen(busy.address.port()), ..config.listen };
        let refusal = Ports::open(&Config { listen, ..config.clone() }).err().unwrap();
        assert!(refusal.to_string().contains("--ssh-port"));
        config.listen =
            Listen { port: 0, web: ExtraPort::Chosen(busy.address.port()), ..config.listen };
        assert!(Ports::open(&config).err().unwrap().to_string().contains("--web-port"));
    }
}
