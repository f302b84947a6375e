//! The one thread that writes. All the writes that arrive during one commit share the next (a group
//! commit), so that a slow `fsync` limits latency and not throughput.

use std::os::unix::fs::MetadataExt;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::Result;
use redb::{Database, ReadableTable, WriteTransaction};
use signal::mail::{Refusal, Time};
use tokio::sync::oneshot;

use super::{DatabaseFile, INDEX, MAILBOXES};
use crate::limits::MailLimits;
use crate::mail::store::{Usage, WriteError};
use crate::system::{lock, now};

const MAX_BATCH: usize = 256;
const TIDY_INTERVAL: Duration = Duration::from_secs(10 * 60);
/// Each failed write costs a repair, which reads the whole file.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(5);
/// Mail stops growing when the disk has less than this free, or a sixteenth of a small disk. The
/// rest is for discarding mail, which takes room too, and for the system.
const RESERVE_BYTES: u64 = 64 << 20;
/// A generous guess at the bytes of file that a byte of mail takes.
const OVERHEAD: u64 = 4;

pub struct Write {
    pub code: u64,
    pub revision: Option<u64>,
    pub stamp: u64,
    pub bytes: Vec<u8>,
    pub done: oneshot::Sender<WriteResult>,
}

type WriteResult = Result<(), WriteError>;

const FULL: WriteResult = Err(WriteError::Refused(Refusal::ServerFull));

pub struct Writer {
    file: Arc<DatabaseFile>,
    limits: MailLimits,
    /// After a failure, until the pause is over.
    is_paused: bool,
    next_tidy: Instant,
    /// Since the last tidying.
    has_warned: bool,
}

impl Writer {
    pub fn new(file: Arc<DatabaseFile>, limits: MailLimits) -> Self {
        Self { file, limits, is_paused: false, next_tidy: Instant::now(), has_warned: false }
    }

    pub fn run(mut self, queue: Receiver<Write>) {
        loop {
            let first = queue.recv_timeout(self.next_tidy.duration_since(Instant::now()));
            if Instant::now() >= self.next_tidy {
                self.tidy(now());
            }
            match first {
                Ok(first) => self
                    .commit([first].into_iter().chain(queue.try_iter().take(MAX_BATCH)).collect()),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    /// Deletes the mailboxes that are too old, and counts the rest.
    pub fn tidy(&mut self, now: Time) {
        (self.is_paused, self.next_tidy) = (false, Instant::now() + TIDY_INTERVAL);
        self.has_warned = false;
        let oldest = now.saturating_sub(self.limits.lifetime().as_millis() as Time);
        match self.file.with(|database| delete_older(database, oldest)) {
            Ok(usage) => *lock(&self.file.usage) = usage,
            Err(error) => self.recover(&error),
        }
    }

    fn commit(&mut self, batch: Vec<Write>) {
        let mut results = vec![FULL; batch.len()];
        if !self.is_paused {
            match self.file.with(|database| self.write_all(database, &batch)) {
                Ok(committed) => results = committed,
                Err(error) => self.recover(&error),
            }
        }
        if !self.has_warned && results.contains(&FULL) {
            self.has_warned = true;
            tracing::warn!("refusing mail: the disk is full, or a limit on mail is reached");
        }
        for (write, result) in batch.into_iter().zip(results) {
            let _ = write.done.send(result);
        }
    }

    fn write_all(&self, database: &Database, batch: &[Write]) -> Result<Vec<WriteResult>> {
        let mut usage = *lock(&self.file.usage);
        let room = Usage {
            mailboxes: self.limits.max_mailboxes.into(),
            bytes: self.limits.max_bytes().min(self.disk_capacity(usage).unwrap_or(u64::MAX)),
        };
        let transaction = database.begin_write()?;
        let results = batch.iter().map(|write| write_one(&transaction, write, &mut usage, room));
        let results = results.collect::<Result<Vec<_>>>()?;
        if results.contains(&Ok(())) {
            transaction.commit()?;
            *lock(&self.file.usage) = usage;
        }
        Ok(results)
    }

    /// The most mail that the disk has room for. None if the system does not say.
    fn disk_capacity(&self, usage: Usage) -> Option<u64> {
        let disk = rustix::fs::statvfs(&self.file.path).ok()?;
        let bytes = |blocks: u64| blocks.saturating_mul(disk.f_frsize);
        let space = DiskSpace {
            total: bytes(disk.f_blocks),
            free: bytes(disk.f_bavail),
            file: self.file.path.metadata().ok()?.blocks() * 512,
        };
        Some(space.capacity(usage.bytes))
    }

    fn recover(&mut self, error: &anyhow::Error) {
        tracing::warn!(%error, "cannot write mail");
        if let Err(error) = self.file.reopen() {
            tracing::warn!("cannot read mail either: {error:#}");
        }
        (self.is_paused, self.next_tidy) = (true, Instant::now() + PAUSE_AFTER_FAILURE);
    }
}

/// In bytes.
struct DiskSpace {
    total: u64,
    free: u64,
    /// What the database takes.
    file: u64,
}

impl DiskSpace {
    /// Deleting mail gives the disk nothing back, so the file's own free pages count too.
    fn capacity(&self, stored: u64) -> u64 {
        let spare = self.free.saturating_sub(RESERVE_BYTES.min(self.total / 16));
        stored.saturating_add(spare).max(self.file / OVERHEAD)
    }
}

fn write_one(
    transaction: &WriteTransaction,
    write: &Write,
    usage: &mut Usage,
    room: Usage,
) -> Result<WriteResult> {
    let mut index = transaction.open_table(INDEX)?;
    let old = index.get(write.code)?.map(|entry| entry.value());
    if old.map(|(stamp, ..)| stamp) != write.revision {
        return Ok(Err(WriteError::Conflict));
    }
    let size = write.bytes.len() as u64;
    let after = Usage {
        mailboxes: usage.mailboxes + u64::from(old.is_none()),
        bytes: usage.bytes + size - old.map_or(0, |(.., size)| size),
    };
    // What does not grow is always let through, since reading mail is what makes room.
    if after.mailboxes > room.mailboxes.max(usage.mailboxes)
        || after.bytes > room.bytes.max(usage.bytes)
    {
        return Ok(FULL);
    }
    index.insert(write.code, (write.stamp, now(), size))?;
    transaction.open_table(MAILBOXES)?.insert(write.code, write.bytes.as_slice())?;
    *usage = after;
    Ok(Ok(()))
}

fn delete_older(database: &Database, oldest: Time) -> Result<Usage> {
    let (mut usage, mut expired) = (Usage::default(), Vec::new());
    for entry in database.begin_read()?.open_table(INDEX)?.iter()? {
        let (code, entry) = entry?;
        let (_, changed, size) = entry.value();
        if changed < oldest {
            expired.push(code.value());
        } else {
            usage = Usage { mailboxes: usage.mailboxes + 1, bytes: usage.bytes + size };
        }
    }
    // In small commits, each of which needs little free room.
    for codes in expired.chunks(MAX_BATCH) {
        let transaction = database.begin_write()?;
        for code in codes {
            transaction.open_table(INDEX)?.remove(code)?;
            transaction.open_table(MAILBOXES)?.remove(code)?;
        }
        transaction.commit()?;
    }
    Ok(usage)
}

#[cfg(test)]
mod tests {
    use signal::mail::Stamp;

    use super::*;
    use crate::limits::Limits;
    use crate::mail::disk::Disk;

    #[test]
    fn mail_stops_at_the_reserve_and_can_grow_again_once_most_is_deleted() {
        let full = DiskSpace { total: 1600, free: 100, file: 1500 };
        assert_eq!(DiskSpace { free: 130, ..full }.capacity(700), 730);
        assert_eq!(full.capacity(700), 700);
        assert_eq!(full.capacity(10), 375);
    }

    #[tokio::test]
    async fn a_mailbox_is_deleted_thirty_days_after_its_last_change() {
        const DAY: Time = 24 * 60 * 60 * 1000;
        let (directory, limits) = (tempfile::tempdir().unwrap(), Limits::defaults().mail);
        let disk = Disk::open(directory.path(), limits).unwrap();
        disk.write(1.into(), None, Stamp([1; 8]), vec![0; 100]).await.unwrap();
        let mut writer = Writer::new(disk.file.clone(), limits);
        writer.tidy(now() + 29 * DAY);
        assert_eq!(disk.usage(), Usage { mailboxes: 1, bytes: 100 });
        writer.tidy(now() + 31 * DAY);
        assert_eq!((disk.usage(), disk.read(1.into()).await), (Usage::default(), Ok(None)));
    }
}
