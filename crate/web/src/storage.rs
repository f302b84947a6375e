//! `localStorage`, which a browser may deny or fill.

use kit::StorageProblem;
use web_sys::Storage;

fn open() -> Result<Storage, StorageProblem> {
    web_sys::window().and_then(|window| window.local_storage().ok()?).ok_or(StorageProblem::Denied)
}

pub fn read_all() -> Result<Vec<(String, String)>, StorageProblem> {
    let storage = open()?;
    let entry = |index| {
        let key = storage.key(index).ok()??;
        let value = storage.get_item(&key).ok()??;
        Some((key, value))
    };
    Ok((0..storage.length().map_err(|_| StorageProblem::Denied)?).filter_map(entry).collect())
}

/// A write that fails leaves the old value as it was.
pub fn write(key: &str, value: Option<&str>) -> Result<(), StorageProblem> {
    let storage = open()?;
    match value {
        Some(value) => storage.set_item(key, value).map_err(|_| StorageProblem::Full),
        None => storage.remove_item(key).map_err(|_| StorageProblem::Denied),
    }
}
