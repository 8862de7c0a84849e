use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Child;

use crate::Folder;

/// A server on a free port, which ends with the test.
struct Lab {
    child: Child,
    address: String,
}

impl Lab {
    fn start(folder: &Folder, arguments: &str) -> Self {
        let mut child = folder.command(&format!("{arguments} --port 0 --no-open")).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim_start_matches("http://").trim_end().trim_end_matches('/').to_owned();
        Self { child, address }
    }

    fn request(&self, request: &str, host: &str) -> String {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        write!(stream, "{request} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        response
    }

    fn get(&self, path: &str) -> String {
        self.request(&format!("GET {path}"), &self.address)
    }
}

impl Drop for Lab {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn status(response: &str) -> &str {
    response.split(' ').nth(1).unwrap()
}

#[test]
fn lab_opens_on_two_balls_and_falls_back_on_the_experiment_alone() {
    let lab = Lab::start(&Folder::new(), "lab");
    assert!(lab.address.starts_with("127.0.0.1:"));
    let page = lab.get("/");
    assert!(
        ["<carom-lab", "title = \"Two balls\"", "href=\"/alone\""].iter().all(|part| page.contains(part))
    );
    for path in ["/alone", "/carom-lab.js", "/carom.js"] {
        assert_eq!(status(&lab.get(path)), "200");
    }
}

#[test]
fn lab_serves_only_its_own_pages() {
    let folder = Folder::new().with("notes.txt", "private");
    let lab = Lab::start(&folder, "lab");
    assert_eq!(status(&lab.get("/notes.txt")), "404");
    assert_eq!(status(&lab.request("POST /", &lab.address)), "405");
    assert_eq!(status(&lab.request("GET /", "elsewhere.example")), "403");
}

#[test]
fn page_holds_the_rows_of_a_csv_and_keeps_text_as_text() {
    let folder = Folder::new()
        .with("s.toml", "title = '</script><b>'\n[[fill]]\ncsv = 'b.csv'")
        .with("b.csv", "x,y,radius\n7.25,0,1");
    let page = Lab::start(&folder, "lab s.toml").get("/");
    assert!(page.contains("\"x\":[7.25]") && !page.contains("<b>"), "{page}");
}

#[test]
fn busy_port_and_bad_scene_are_refused() {
    let folder = Folder::new().with("s.toml", "gravty = [0, 1]");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    folder
        .assert_refused(&format!("lab --no-open --port {}", taken.local_addr().unwrap().port()), &["--port"]);
    folder.assert_refused("lab --out lab.txt", &["html"]);
    folder.assert_refused("lab s.toml --no-open --port 0", &["s.toml:1:", "`gravity`"]);
}
