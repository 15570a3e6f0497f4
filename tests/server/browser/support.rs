//! Driving a real browser: clicking by label, checking accessibility, and taking screenshots.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::os::unix::fs::MetadataExt;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use fantoccini::elements::Element;
use fantoccini::wd::WebDriverCompatibleCommand;
use fantoccini::{ClientBuilder, Locator};
use futures::FutureExt;
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::net::{TcpSocket, TcpStream};
use tokio::process::{Child, Command};

use crate::support::*;

/// A small phone, held upright.
pub const PHONE: (u32, u32) = (360, 640);
/// That phone, the same on its side, and a school laptop.
pub const SCREENS: [(u32, u32); 3] = [PHONE, (640, 320), (1366, 657)];

const SPILLS: &str = "return [...document.querySelectorAll('html, main, main > *')]
    .some((box) => box.scrollWidth > box.clientWidth + 1)";

pub struct Browser(pub fantoccini::Client);

/// Runs a test in a Chromium of its own.
pub async fn in_chromium(test: impl AsyncFnOnce(&Browser)) {
    let driver = Driver::start(Command::new("chromedriver")).await;
    let mut flags = vec![
        "--headless",
        "--window-size=1366,800",
        "--disable-gpu",
        "--disable-quic",
        // So that a page on loopback can seem to come from another machine.
        "--host-resolver-rules=MAP school.test 127.0.0.1",
        "--no-proxy-server",
        "--disable-background-networking",
        "--disable-component-update",
    ];
    // Chromium will not start as root with its sandbox on.
    let is_root = tempfile::tempfile().unwrap().metadata().unwrap().uid() == 0;
    if is_root {
        flags.push("--no-sandbox");
    }
    driver.drive(json!({ "goog:chromeOptions": { "args": flags } }), test).await;
}

/// A WebDriver program, which is killed when this is dropped.
pub struct Driver {
    _process: Child,
    port: ReservedPort,
}

impl Driver {
    /// Given port 0, chromedriver finds one that is free in IPv6, and fails if it is busy in IPv4.
    pub async fn start(mut command: Command) -> Self {
        let port = ReservedPort::new();
        command.arg(format!("--port={}", port.number)).stdout(Stdio::null());
        let process = command.kill_on_drop(true).spawn().unwrap();
        until(async || TcpStream::connect(("127.0.0.1", port.number)).await.ok()).await;
        Self { _process: process, port }
    }

    /// Runs a test, and closes its browser however the test ends.
    pub async fn drive(self, capabilities: Value, test: impl AsyncFnOnce(&Browser)) {
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities(capabilities.as_object().unwrap().clone());
        let url = format!("http://127.0.0.1:{}", self.port.number);
        let browser = Browser(builder.connect(&url).await.unwrap());
        let outcome = AssertUnwindSafe(test(&browser)).catch_unwind().await;
        browser.0.close().await.unwrap();
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
}

/// A port for a program to listen on, once or after each restart. The system gives it to nobody
/// else meanwhile, because a socket that does not listen is bound to it.
pub struct ReservedPort {
    _socket: TcpSocket,
    pub number: u16,
}

impl ReservedPort {
    pub fn new() -> Self {
        let reserve = |socket: io::Result<TcpSocket>, address: IpAddr| {
            let socket = socket?;
            socket.set_reuseaddr(true)?;
            socket.bind((address, 0).into())?;
            io::Result::Ok(Self { number: socket.local_addr()?.port(), _socket: socket })
        };
        // The first covers IPv4 too, but a machine can have IPv6 switched off.
        reserve(TcpSocket::new_v6(), Ipv6Addr::UNSPECIFIED.into())
            .or_else(|_| reserve(TcpSocket::new_v4(), Ipv4Addr::UNSPECIFIED.into()))
            .unwrap()
    }
}

/// A command of Chromium's DevTools protocol.
#[derive(Debug)]
struct DevTools(Value);

impl WebDriverCompatibleCommand for DevTools {
    fn endpoint(&self, base: &url::Url, id: Option<&str>) -> Result<url::Url, url::ParseError> {
        base.join(&format!("session/{}/goog/cdp/execute", id.unwrap()))
    }

    fn method_and_body(&self, _: &url::Url) -> (hyper::Method, Option<String>) {
        (hyper::Method::POST, Some(self.0.to_string()))
    }
}

impl Browser {
    pub async fn open(&self, address: SocketAddr, path: &str) {
        self.0.goto(&format!("http://{address}{path}")).await.unwrap();
    }

    pub async fn run(&self, script: &str) -> Value {
        self.0.execute(script, Vec::new()).await.unwrap()
    }

    pub async fn devtools(&self, command: &str, params: Value) -> Value {
        self.0.issue_cmd(DevTools(json!({ "cmd": command, "params": params }))).await.unwrap()
    }

    /// The page's visible text, which is empty while it reloads.
    pub async fn shown(&self) -> String {
        let text = self.0.execute("return document.body.innerText", Vec::new()).await;
        text.ok().and_then(|text| Some(text.as_str()?.to_owned())).unwrap_or_default()
    }

    /// Waits for something, and fails with the page's text if it does not come.
    pub async fn wait<T>(&self, what: &str, look: impl AsyncFnMut() -> Option<T>) -> T {
        match tokio::time::timeout(Duration::from_secs(30), until(look)).await {
            Ok(seen) => seen,
            Err(_) => panic!("waited for {what}, and the page shows:\n{}", self.shown().await),
        }
    }

    pub async fn sees(&self, text: &str) {
        self.wait(text, async || self.shown().await.contains(text).then_some(())).await;
    }

    pub async fn stops_seeing(&self, text: &str) {
        let what = format!("{text} to go");
        self.wait(&what, async || (!self.shown().await.contains(text)).then_some(())).await;
    }

    pub async fn find(&self, locator: Locator<'_>) -> Element {
        self.wait(&format!("{locator:?}"), async || self.0.find(locator).await.ok()).await
    }

    /// Waits until there is such an element and nothing covers it, and clicks it.
    pub async fn click(&self, locator: Locator<'_>) {
        let what = format!("{locator:?}");
        self.wait(&what, async || self.0.find(locator).await.ok()?.click().await.ok()).await;
    }

    /// Clicks the last button with this label, which is a dialog's if one is open.
    pub async fn click_button(&self, label: &str) {
        self.click(Locator::XPath(&button(label))).await;
    }

    pub async fn double_click(&self, label: &str) {
        let element = self.find(Locator::XPath(&button(label))).await;
        let centre = "arguments[0].scrollIntoView({block: 'nearest'});
            const {x, y, width, height} = arguments[0].getBoundingClientRect();
            return [x + width / 2, y + height / 2]";
        let centre = self.0.execute(centre, vec![json!(element)]).await.unwrap();
        // The driver's own mouse would count the clicks by the time between them.
        for count in 1..=2 {
            for kind in ["mousePressed", "mouseReleased"] {
                let event = json!({
                    "type": kind, "x": centre[0], "y": centre[1], "button": "left",
                    "clickCount": count,
                });
                self.devtools("Input.dispatchMouseEvent", event).await;
            }
            // The gap lets the server answer, so that the second click lands on whatever came next.
            tokio::time::sleep(Duration::from_millis(120)).await;
        }
    }

    /// Replaces the text of the input with this `name`.
    pub async fn fill(&self, name: &str, text: &str) {
        let input = format!("input[name='{name}']");
        self.wait(&input, async || {
            let input = self.0.find(Locator::Css(&input)).await.ok()?;
            input.clear().await.ok()?;
            input.send_keys(text).await.ok()
        })
        .await;
    }

    /// Chooses a value in the list with this `name`.
    pub async fn choose(&self, name: &str, value: &str) {
        self.click(Locator::Css(&format!("select[name='{name}'] option[value='{value}']"))).await;
    }

    pub async fn press(&self, keys: &str) {
        self.0.active_element().await.unwrap().send_keys(keys).await.unwrap();
    }

    pub async fn resize(&self, (width, height): (u32, u32)) {
        let metrics =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", metrics).await;
        let two_frames = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))";
        self.0.execute_async(two_frames, Vec::new()).await.unwrap();
    }

    /// Checks the present screen: nothing spills sideways at any size, and axe-core finds nothing
    /// in dark or light. With `SCREENSHOTS` set to a folder, it saves pictures there.
    pub async fn audit(&self, name: &str) {
        for (width, height) in SCREENS {
            self.resize((width, height)).await;
            self.screenshot(&format!("{name}-{width}x{height}")).await;
            let spills = self.run(SPILLS).await;
            assert_eq!(spills, false, "{name} is wider than {width}");
        }
        if self.run("return typeof axe").await == "undefined" {
            let axe = concat!(env!("CARGO_MANIFEST_DIR"), "/web/node_modules/axe-core/axe.min.js");
            self.run(&std::fs::read_to_string(axe).expect("run npm --prefix web ci")).await;
        }
        for scheme in ["dark", "light"] {
            let media =
                json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] });
            self.devtools("Emulation.setEmulatedMedia", media).await;
            let script = "axe.run({resultTypes: ['violations']})
                .then(({violations}) => arguments[0](violations.map(({id, nodes}) =>
                    `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)))";
            let violations = self.0.execute_async(script, Vec::new()).await.unwrap();
            assert_eq!(violations, json!([]), "{name}, in {scheme}");
            if scheme == "dark" {
                self.screenshot(&format!("{name}-dark")).await;
            }
        }
    }

    async fn screenshot(&self, name: &str) {
        if let Some(folder) = std::env::var_os("SCREENSHOTS") {
            let path = Path::new(&folder).join(format!("{name}.png"));
            std::fs::write(path, self.0.screenshot().await.unwrap()).unwrap();
        }
    }
}

fn button(label: &str) -> String {
    format!(r#"(//button[normalize-space()="{label}"])[last()]"#)
}
