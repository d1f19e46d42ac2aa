//! The designer's server, spoken to over a real socket on this machine.

use std::io::{BufRead, BufReader, Cursor, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use crate::support::*;

struct Server {
    process: Child,
    port: u16,
    desk: Desk,
}

impl Server {
    fn start() -> Self {
        let desk = Desk::new();
        let mut process = Command::new(env!("CARGO_BIN_EXE_boardwright"))
            .args(["serve", "--port", "0"])
            .current_dir(desk.path(""))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let port =
            line.split("http://127.0.0.1:").nth(1).unwrap().trim_end_matches('/').parse().unwrap();
        Self { process, port, desk }
    }

    /// Sends the first `sent` bytes of a drawing of spaces, and leaves the connection open.
    fn begin_upload(&self, length: usize, sent: usize) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        let head = format!(
            "POST /api/check?file=a.svg HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nConnection: \
             close\r\nContent-Length: {length}\r\n\r\n",
            self.port
        );
        stream.write_all(&[head.into_bytes(), vec![b' '; sent]].concat()).unwrap();
        stream
    }

    /// The status (0 for no answer), the headers and the body.
    fn raw(&self, request: &[u8]) -> (u16, String, Vec<u8>) {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(60))).unwrap();
        let mut answer = Vec::new();
        // The server may hang up on a bad request before it has all been sent.
        let _ = stream.write_all(request).and_then(|()| stream.read_to_end(&mut answer));
        let split =
            answer.windows(4).position(|window| window == b"\r\n\r\n").map_or(0, |at| at + 4);
        let head = String::from_utf8_lossy(&answer[..split]).into_owned();
        (
            head.split(' ').nth(1).map_or(0, |status| status.parse().unwrap()),
            head,
            answer[split..].to_vec(),
        )
    }

    fn send(&self, line: &str, headers: &str, body: &[u8]) -> (u16, String, Vec<u8>) {
        let head = format!(
            "{line} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nConnection: close\r\nContent-Length: \
             {}\r\n{headers}\r\n",
            self.port,
            body.len()
        );
        self.raw(&[head.as_bytes(), body].concat())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

#[test]
fn downloads_are_byte_for_byte_what_make_writes() {
    let server = Server::start();
    let design = "board=swedish&size=18in&paper=a4&colors.red=teal";
    let order = "swedish size=18in paper=a4 colors.red=teal";
    for name in ["drill.pdf", "paint.svg", "cut.gcode", "cut.dxf", "cut.csv"] {
        let (_, head, body) = server.send(
            &format!("GET /api/download?{design}&sheet={}", name.replace('.', "&format=")),
            "",
            b"",
        );
        assert!(
            body == file(order, name)
                && head.contains(&format!("attachment; filename*=UTF-8''swedish-{name}")),
            "{name}"
        );
    }
    let mut zip = zip::ZipArchive::new(Cursor::new(
        server.send(&format!("GET /api/download?{design}"), "", b"").2,
    ))
    .unwrap();
    let files = make(order).files;
    assert_eq!(zip.len(), files.len());
    for file in files {
        let mut bytes = Vec::new();
        zip.by_name(&file.name).unwrap().read_to_end(&mut bytes).unwrap();
        assert!(bytes == file.bytes, "{}", file.name);
    }
    assert!(server.desk.list("").is_empty());
}

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let server = Server::start();
    let port = server.port;
    for host in [
        "Host: example.test".into(),
        format!("Host: example.test:{port}"),
        "Host: 127.0.0.1:1".into(),
        "X: y".into(),
    ] {
        assert_eq!(
            server
                .raw(format!("GET / HTTP/1.1\r\n{host}\r\nConnection: close\r\n\r\n").as_bytes())
                .0,
            403,
            "{host}"
        );
    }
    for header in [
        "Origin: http://example.test",
        "Origin: null",
        "Origin: http://127.0.0.1:1",
        "Sec-Fetch-Site: cross-site",
    ] {
        assert_eq!(
            server.send("GET /api/preview", &format!("{header}\r\n"), b"").0,
            403,
            "{header}"
        );
    }
    let (status, head, _) =
        server.send("GET /", &format!("Origin: http://localhost:{port}\r\n"), b"");
    assert_eq!(status, 200);
    assert_has(&head, &["default-src 'none'; script-src 'self'", "nosniff"]);
}

#[test]
fn the_page_links_to_the_licences() {
    let server = Server::start();
    let text = |path| String::from_utf8(server.send(&format!("GET {path}"), "", b"").2).unwrap();
    assert_has(text("/"), &["href=\"/licences.txt\""]);
    assert_has(text("/licences.txt"), &["SIL OPEN FONT LICENSE", "printpdf v"]);
}

#[test]
fn it_reads_none_of_the_user_s_files() {
    let server = Server::start();
    server.desk.write("mine.toml", "extends = 'star'");
    for (path, status) in [
        ("/mine.toml", 404),
        ("/../mine.toml", 404),
        ("/api/preview?board=mine.toml", 422),
        ("/api/download?extends=mine.toml", 422),
    ] {
        assert_eq!(server.send(&format!("GET {path}"), "", b"").0, status, "{path}");
    }
    assert_has(&server.send("GET /api/save?name=../a%0D%0Ab", "", b"").1, &["''___a__b.toml"]);
}

#[test]
fn it_survives_malformed_and_oversized_requests() {
    let server = Server::start();
    let huge = format!(
        "POST /api/check HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nConnection: close\r\nContent-Length: \
         999999999999\r\n\r\n",
        server.port
    );
    assert_eq!(server.raw(huge.as_bytes()).0, 413);
    assert_eq!(server.raw(b"\xFF\x00 nonsense\r\n\r\n").0, 400);
    assert_eq!(
        server.send(&format!("GET /api/preview?title={}", "x".repeat(61_000)), "", b"").0,
        414
    );
    assert_eq!(server.send("DELETE /api/preview", "", b"").0, 405);
    for (line, body) in [
        ("GET /api/save?size=%FF%00", ""),
        ("GET /api/download?size=1000000in", ""),
        ("POST /api/game", "{"),
        ("POST /api/game", r#"{"seed":1,"action":"look","players":99}"#),
        ("POST /api/game", r#"{"seed":1,"action":{"play":"A1-Q1"}}"#),
        ("POST /api/load", "\0"),
        ("POST /api/check?file=a.svg", "<svg"),
    ] {
        let (status, _, answer) = server.send(line, "", body.as_bytes());
        assert!(
            status == 422
                && serde_json::from_slice::<serde_json::Value>(&answer).unwrap()["error"]
                    ["message"]
                    .is_string(),
            "{line}"
        );
    }
    assert_eq!(server.send("GET /api/preview", "", b"").0, 200);
}

#[test]
fn stalled_uploads_hold_up_neither_the_preview_nor_a_game() {
    let server = Server::start();
    let stalled: Vec<TcpStream> = (0..80).map(|_| server.begin_upload(1 << 20, 100)).collect();
    assert_eq!(server.send("GET /api/preview", "", b"").0, 200);
    assert_eq!(server.send("POST /api/game", "", br#"{"seed":1,"action":"look"}"#).0, 200);
    // Both answers came while the first upload was still waiting, and not after it had timed out.
    stalled[0].set_nonblocking(true).unwrap();
    assert_eq!(stalled[0].peek(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
}

#[test]
#[cfg(target_os = "linux")]
fn fifty_large_uploads_do_not_wait_in_memory() {
    let (server, length) = (Server::start(), 15_000_000);
    let mut uploads: Vec<_> = (0..50).map(|_| server.begin_upload(length, length - 1)).collect();
    uploads.iter_mut().for_each(|upload| upload.write_all(b" ").unwrap());
    for upload in uploads {
        assert_has(std::io::read_to_string(upload).unwrap(), &["HTTP/1.1 422"]);
    }
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap();
    // Together they are 750 MB.
    assert!(peak.parse::<u32>().unwrap() < 150_000, "{peak} KB");
}

#[test]
fn a_busy_port_gets_a_clear_message() {
    let server = Server::start();
    let run = server.desk.run(&format!("serve --port {}", server.port));
    assert_eq!(run.status, 2);
    assert_has(&run.err, &["already in use", "--port"]);
}
