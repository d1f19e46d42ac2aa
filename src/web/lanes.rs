//! How many requests wait, and how many are worked on, at once. The library's limits bound each one.

use boardwright::api::Endpoint;
use boardwright::limits;
use tokio::sync::Semaphore;

/// Each kind of request has its own, so that stalled uploads and long checks never hold up a preview.
pub struct Lane {
    pub waiting: Semaphore,
    pub working: Semaphore,
}

static PLAIN: Lane = Lane::working_on(2);
static SMALL_UPLOADS: Lane = Lane::working_on(2);
/// One large photo takes some hundreds of megabytes to check.
static LARGE_UPLOADS: Lane = Lane::working_on(1);

impl Lane {
    const fn working_on(count: usize) -> Self {
        Self { waiting: Semaphore::const_new(64), working: Semaphore::const_new(count) }
    }

    pub fn of(route: &Endpoint) -> &'static Self {
        match route.most_bytes {
            0 => &PLAIN,
            1..=limits::TEXT_BYTES => &SMALL_UPLOADS,
            _ => &LARGE_UPLOADS,
        }
    }
}
