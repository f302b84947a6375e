//! Mailboxes in an embedded database, for a server on its own. Reads run side by side, and all
//! writes go through the `writer`.

mod writer;

use std::cell::Cell;
use std::fs::{DirBuilder, OpenOptions};
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::panic::{self, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once, PoisonError, RwLock, mpsc};
use std::thread::JoinHandle;

use anyhow::{Context, Result, ensure};
use redb::{Database, DatabaseError, ReadTransaction, ReadableTable, TableDefinition};
use signal::InviteCode;
use signal::mail::{Refusal, Stamp, Time};
use tokio::sync::oneshot;

use super::store::{Usage, WriteError};
use crate::limits::MailLimits;
use crate::push;
use crate::system::{lock, now};
use writer::{Write, Writer};

const FILE_NAME: &str = "mail.redb";
/// The layout of the tables. Each mailbox has a version of its own.
const FORMAT: u8 = 1;
/// The system caches the file too, in memory that it can take back.
const CACHE_BYTES: usize = 32 << 20;

const SETTINGS: TableDefinition<&str, &[u8]> = TableDefinition::new("settings");
const MAILBOXES: TableDefinition<u64, &[u8]> = TableDefinition::new("mailboxes");
/// Each mailbox's stamp, time of last change and size, so that watching and expiry read little.
const INDEX: TableDefinition<u64, (u64, Time, u64)> = TableDefinition::new("index");

pub struct Disk {
    file: Arc<DatabaseFile>,
    push_key: push::Key,
    /// None only while it is dropped.
    writer: Option<(mpsc::Sender<Write>, JoinHandle<()>)>,
}

struct DatabaseFile {
    path: PathBuf,
    /// None between a failed write and the database's repair.
    database: RwLock<Option<Database>>,
    usage: Mutex<Usage>,
}

impl Disk {
    pub fn open(directory: &Path, limits: MailLimits) -> Result<Self> {
        DirBuilder::new().recursive(true).mode(0o700).create(directory)?;
        let path = directory.join(FILE_NAME);
        let database = open_database(&path)?;
        let push_key = set_up(&database)?;
        // A new file is durable only once its directory is.
        std::fs::File::open(directory)?.sync_all()?;
        let database = RwLock::new(Some(database));
        let file = Arc::new(DatabaseFile { path, database, usage: Mutex::default() });
        let mut writer = Writer::new(file.clone(), limits);
        writer.tidy(now());
        let (writes, queue) = mpsc::channel();
        let thread = std::thread::Builder::new().name("mail".into()).spawn(|| writer.run(queue))?;
        Ok(Self { file, push_key, writer: Some((writes, thread)) })
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    pub fn push_key(&self) -> &push::Key {
        &self.push_key
    }

    pub fn usage(&self) -> Usage {
        *lock(&self.file.usage)
    }

    /// The stamp serves as the revision.
    pub async fn read(&self, code: InviteCode) -> Result<Option<(u64, Vec<u8>)>, Refusal> {
        self.query(move |transaction| {
            let entry = transaction.open_table(INDEX)?.get(u64::from(code))?;
            let bytes = transaction.open_table(MAILBOXES)?.get(u64::from(code))?;
            Ok(entry.zip(bytes).map(|(entry, bytes)| (entry.value().0, bytes.value().to_vec())))
        })
        .await
    }

    pub async fn stamps(&self, codes: Vec<InviteCode>) -> Result<Vec<Option<Stamp>>, Refusal> {
        self.query(move |transaction| {
            let index = transaction.open_table(INDEX)?;
            let stamp = |code| {
                Ok(index.get(u64::from(code))?.map(|entry| Stamp(entry.value().0.to_le_bytes())))
            };
            codes.into_iter().map(stamp).collect()
        })
        .await
    }

    pub async fn write(
        &self,
        code: InviteCode,
        revision: Option<u64>,
        stamp: Stamp,
        bytes: Vec<u8>,
    ) -> Result<(), WriteError> {
        let (done, result) = oneshot::channel();
        let stamp = u64::from_le_bytes(stamp.0);
        if let Some((writes, _)) = &self.writer {
            let _ = writes.send(Write { code: code.into(), revision, stamp, bytes, done });
        }
        result.await.or(Err(Refusal::Unavailable))?
    }

    /// On a thread apart, so that a slow disk holds up no live match.
    async fn query<T: Send + 'static>(
        &self,
        query: impl FnOnce(&ReadTransaction) -> Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let file = self.file.clone();
        let read = move || file.with(|database| query(&database.begin_read()?));
        let result = tokio::task::spawn_blocking(read).await.or(Err(Refusal::Unavailable))?;
        result.map_err(|error| {
            tracing::debug!(%error, "cannot read mail");
            Refusal::Unavailable
        })
    }
}

impl Drop for Disk {
    /// Waits for the database to be closed, which saves the next start from repairing it.
    fn drop(&mut self) {
        if let Some((writes, thread)) = self.writer.take() {
            drop(writes);
            let _ = thread.join();
        }
    }
}

impl DatabaseFile {
    fn with<T>(&self, action: impl FnOnce(&Database) -> Result<T>) -> Result<T> {
        let database = self.database.read().unwrap_or_else(PoisonError::into_inner);
        action(database.as_ref().context("the database is closed")?)
    }

    /// After one failed write, the database refuses everything until it is opened again.
    fn reopen(&self) -> Result<()> {
        let mut database = self.database.write().unwrap_or_else(PoisonError::into_inner);
        *database = None;
        *database = Some(open_database(&self.path)?);
        Ok(())
    }
}

fn open_database(path: &Path) -> Result<Database> {
    let mut options = OpenOptions::new();
    let file =
        options.read(true).write(true).create(true).truncate(false).mode(0o600).open(path)?;
    let open = || {
        let mut builder = Database::builder();
        builder.set_cache_size(CACHE_BYTES).create_with_file_format_v3(true).create_file(file)
    };
    // redb asserts that a file is as long as its header says.
    let opened = catch_panic(open).with_context(|| format!("{FILE_NAME} is cut short or damaged"));
    match opened? {
        Err(DatabaseError::DatabaseAlreadyOpen) => anyhow::bail!("another server is using it"),
        opened => opened.with_context(|| format!("cannot open {FILE_NAME}")),
    }
}

/// Without the usual report on standard error, which other panics still get.
fn catch_panic<T>(action: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_EXPECTED.get() {
                report(info);
            }
        }));
    });
    IS_EXPECTED.set(true);
    let result = panic::catch_unwind(action);
    IS_EXPECTED.set(false);
    result.ok()
}

/// Makes whatever a new database lacks.
fn set_up(database: &Database) -> Result<push::Key> {
    let transaction = database.begin_write()?;
    let mut settings = transaction.open_table(SETTINGS)?;
    let mut is_new = false;
    let mut setting = |name: &str, default: Vec<u8>| -> Result<Vec<u8>> {
        if let Some(value) = settings.get(name)? {
            return Ok(value.value().to_vec());
        }
        is_new = true;
        settings.insert(name, default.as_slice())?;
        Ok(default)
    };
    ensure!(setting("format", vec![FORMAT])? == [FORMAT], "it was written by a later release");
    let push_key = push::Key::from_pkcs8(setting("push key", push::Key::generate_pkcs8()?)?)?;
    drop(settings);
    // Otherwise nothing is written, so that a server with a full disk still starts.
    if is_new {
        transaction.open_table(MAILBOXES)?;
        transaction.open_table(INDEX)?;
        transaction.commit()?;
    }
    Ok(push_key)
}

#[cfg(test)]
mod tests {
    use signal::mail::{Mailbox, TokenHash};

    use super::*;
    use crate::limits::Limits;

    /// Never make the sample again. Its mailbox is dated in the year 3000, so that it never expires.
    #[tokio::test]
    async fn a_database_of_version_1_opens_whole() {
        let directory = tempfile::tempdir().unwrap();
        let sample =
            std::fs::File::open(concat!(env!("CARGO_MANIFEST_DIR"), "/samples/v1.redb.gz"));
        let mut copy = std::fs::File::create(directory.path().join(FILE_NAME)).unwrap();
        std::io::copy(&mut flate2::read::GzDecoder::new(sample.unwrap()), &mut copy).unwrap();
        let disk = Disk::open(directory.path(), Limits::defaults().mail).unwrap();
        let code = TokenHash::of(&[1; 16]).code();
        let (_, bytes) = disk.read(code).await.unwrap().unwrap();
        assert_eq!(disk.usage(), Usage { mailboxes: 1, bytes: bytes.len() as u64 });
        let stamp = Mailbox::decode(&bytes).unwrap().stamp();
        assert_eq!(disk.stamps(vec![code]).await, Ok(vec![Some(stamp)]));
        assert_eq!(disk.push_key().public()[..4], [4, 238, 0, 117]);
    }
}
