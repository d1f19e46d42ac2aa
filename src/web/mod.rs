//! The designer: one page and a stateless API over the library, on 127.0.0.1.

mod guard;
mod routes;
mod upload;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};

use boardwright::{Error, Result};

/// Serves until the program is stopped. `announce` is given the address once it is live.
pub fn serve(port: u16, announce: impl FnOnce(&str) -> Result<()>) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        let cause = if error.kind() == ErrorKind::AddrInUse {
            "is already in use".into()
        } else {
            format!("cannot be opened: {error}")
        };
        Error::new(format!("port {port} {cause}"))
            .with_hint("choose another with --port, or --port 0 for any free one")
    })?;
    let failed = |error: std::io::Error| Error::new(format!("the server stopped: {error}"));
    let port = listener.local_addr().map_err(failed)?.port();
    listener.set_nonblocking(true).map_err(failed)?;
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failed)?;
    announce(&format!("http://127.0.0.1:{port}/"))?;
    runtime
        .block_on(async {
            axum::serve(tokio::net::TcpListener::from_std(listener)?, routes::router(port)).await
        })
        .map_err(failed)
}
