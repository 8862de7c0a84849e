//! The local server. It holds its few pages in memory, and never reads the disk for a request.

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use carom_lab::page::Script;
use tiny_http::{Header, Method, Request, Response, Server};

use crate::failure::{Failure, bad_input, tell};
use crate::output::{OutputFile, format_of, print};
use crate::page;
use crate::source::Source;

/// The port that is tried first, so that a bookmark keeps working.
const USUAL_PORT: u16 = 8314;
const SCRIPT: &str = include_str!(concat!(env!("CAROM_SCRIPTS"), "/carom-lab.js"));
const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
const HTML: &str = "text/html; charset=utf-8";
const POLICY: &str =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src data:";

#[derive(clap::Args, Default)]
pub struct Arguments {
    /// The scene to open on [default: two-balls]
    scene: Option<PathBuf>,
    /// The port to listen on [default: 8314, or any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
    /// Write the lab as one HTML file that works offline, instead of serving it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["port", "no_open"])]
    out: Option<PathBuf>,
}

/// The URL path, content type and content of each file that the server offers.
type Site = [(&'static str, &'static str, String); 5];

pub fn serve(arguments: &Arguments) -> Result<(), Failure> {
    let source = Source::open(arguments.scene.as_deref().unwrap_or(Path::new("two-balls")))?;
    if let Some(path) = &arguments.out {
        format_of("--out", path, &["html"])?;
        let page = lab_page(&source, Script::Inline(SCRIPT), None)?;
        return OutputFile::create(path)?.finish_with(page.as_bytes());
    }
    let site: Site = [
        ("/", HTML, lab_page(&source, Script::Linked("/carom-lab.js"), Some("/alone"))?),
        ("/alone", HTML, page::served(&source)?),
        ("/carom-lab.js", JAVASCRIPT, SCRIPT.to_owned()),
        ("/carom.js", JAVASCRIPT, page::SCRIPT.to_owned()),
        ("/page.css", "text/css; charset=utf-8", page::STYLE.to_owned()),
    ];
    let listen = |port| Server::http((Ipv4Addr::LOCALHOST, port));
    let port = arguments.port.unwrap_or(USUAL_PORT);
    let server = if arguments.port.is_some() { listen(port) } else { listen(port).or_else(|_| listen(0)) };
    let advice = "choose another with --port, or leave that out";
    let server = server.map_err(|error| bad_input!("cannot listen on port {port}: {error}; {advice}"))?;
    let address = format!("http://{}/", server.server_addr());
    print(|out| writeln!(out, "{address}"))?;
    tell("The lab is running at that address. Press Ctrl-C to stop it.");
    if !arguments.no_open {
        // Use a thread: opening a text-mode browser blocks until it closes, and that browser needs this server.
        std::thread::spawn(move || {
            if webbrowser::open(&address).is_err() {
                tell("warning: found no browser to open; go to the address yourself");
            }
        });
    }
    for request in server.incoming_requests() {
        let response = respond(&site, &request);
        // A browser that has gone away needs no answer.
        let _ = request.respond(response);
    }
    Ok(())
}

fn lab_page(source: &Source, script: Script, alone: Option<&str>) -> Result<String, Failure> {
    Ok(carom_lab::page::lab(&page::draft(source)?, None, script, &carom_lab::english(), alone))
}

fn respond(site: &Site, request: &Request) -> Response<std::io::Cursor<Vec<u8>>> {
    // Accept only local host names. Otherwise another website could read the scene by DNS rebinding.
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    let host = host.map_or("", |header| header.value.as_str());
    let is_local = matches!(host.split(':').next(), Some("127.0.0.1" | "localhost"));
    let wanted = request.url().split('?').next().unwrap_or_default();
    let (status, kind, content) = match site.iter().find(|(path, ..)| *path == wanted) {
        _ if !is_local => (403, "text/plain", "The lab answers only at 127.0.0.1 and localhost."),
        _ if !matches!(request.method(), Method::Get | Method::Head) => {
            (405, "text/plain", "The lab only serves pages.")
        }
        Some((_, kind, content)) => (200, *kind, content.as_str()),
        None => (404, "text/plain", "The lab has no such page."),
    };
    let headers =
        [("Content-Type", kind), ("Content-Security-Policy", POLICY), ("Cache-Control", "no-cache")];
    let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    headers.fold(Response::from_data(content).with_status_code(status), Response::with_header)
}
