//! The game's files, held in memory and compressed once.
//!
//! No request touches the disk, so none can escape the site or see half of a new build.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use bytes::Bytes;
use flate2::Compression;
use flate2::bufread::GzEncoder;
use percent_encoding::percent_decode_str;
use ring::digest::{SHA256, digest};
use walkdir::WalkDir;

use crate::csp;

const INDEX: &str = "index.html";

/// The game is about a hundredth of this. A directory that is larger is the wrong directory.
const MAX_SITE_BYTES: u64 = 256 << 20;

/// As `scripts/site/finish.js` names files.
const NAME_HASH_DIGITS: usize = 16;

pub struct Site {
    files: HashMap<String, File>,
    policy: HeaderValue,
}

struct File {
    plain: Bytes,
    brotli: Option<Bytes>,
    gzipped: Option<Bytes>,
    content_type: HeaderValue,
    etag: HeaderValue,
    cache_control: HeaderValue,
}

impl Site {
    /// Takes files by their paths within the site, such as `icons/192.png`. Brotli is too slow to
    /// run at every start, so the build leaves it beside a file as `NAME.br`.
    pub fn new(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> anyhow::Result<Self> {
        let (brotli, files): (HashMap<_, _>, _) =
            files.into_iter().partition(|(path, _)| path.ends_with(".br"));
        let mut pages = Vec::new();
        let mut prepared = HashMap::new();
        for (path, contents) in files {
            if path.ends_with(".html") {
                pages.push(String::from_utf8_lossy(&contents).into_owned());
            }
            let mut file = File::new(&path, contents)?;
            file.brotli = brotli.get(&format!("{path}.br")).cloned().map(Bytes::from);
            prepared.insert(path, file);
        }
        ensure!(prepared.contains_key(INDEX), "the site has no {INDEX}");
        Ok(Self { files: prepared, policy: csp::for_pages(&pages).try_into()? })
    }

    /// Reads a directory, leaving out hidden files.
    pub fn read(directory: &Path) -> anyhow::Result<Self> {
        ensure!(directory.join(INDEX).is_file(), "there is no {INDEX} in {}", directory.display());
        let entries =
            WalkDir::new(directory).follow_links(true).into_iter().filter_entry(|entry| {
                entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
            });
        let (mut files, mut total) = (Vec::new(), 0);
        for entry in entries {
            let entry = entry?;
            if !entry.file_type().is_file() {
                continue;
            }
            total += entry.metadata()?.len();
            let megabytes = MAX_SITE_BYTES >> 20;
            ensure!(total <= MAX_SITE_BYTES, "{} is over {megabytes} MB", directory.display());
            let contents = std::fs::read(entry.path())
                .with_context(|| format!("cannot read {}", entry.path().display()))?;
            files.push((entry.path().strip_prefix(directory)?.to_string_lossy().into(), contents));
        }
        Self::new(files)
    }

    pub(crate) fn respond(&self, path: &str, request: &HeaderMap) -> Response {
        let mut name = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
        if path.ends_with('/') {
            name += INDEX;
        }
        let response = match self.files.get(name.as_ref()) {
            Some(file) => file.respond(request),
            None => (StatusCode::NOT_FOUND, [(header::CACHE_CONTROL, "no-store")], "Not found\n")
                .into_response(),
        };
        let security = [
            (header::CONTENT_SECURITY_POLICY, self.policy.clone()),
            (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
            (header::REFERRER_POLICY, HeaderValue::from_static("no-referrer")),
        ];
        (security, response).into_response()
    }
}

impl File {
    fn new(path: &str, contents: Vec<u8>) -> anyhow::Result<Self> {
        let mut gzipped = Vec::new();
        GzEncoder::new(contents.as_slice(), Compression::best()).read_to_end(&mut gzipped)?;
        let mime = mime_guess::from_path(path).first_or_octet_stream();
        let charset = if mime.type_() == "text" { "; charset=utf-8" } else { "" };
        let hash = BASE64_URL_SAFE_NO_PAD.encode(&digest(&SHA256, &contents).as_ref()[..12]);
        let cache_control =
            if has_hash_in_name(path) { "public, max-age=31536000, immutable" } else { "no-cache" };
        Ok(Self {
            brotli: None,
            gzipped: (gzipped.len() < contents.len() * 9 / 10).then(|| gzipped.into()),
            plain: contents.into(),
            content_type: format!("{mime}{charset}").try_into()?,
            // Weak, since it stands for every encoding.
            etag: format!("W/\"{hash}\"").try_into()?,
            cache_control: HeaderValue::from_static(cache_control),
        })
    }

    fn respond(&self, request: &HeaderMap) -> Response {
        let caching = [
            (header::ETAG, self.etag.clone()),
            (header::CACHE_CONTROL, self.cache_control.clone()),
            (header::VARY, header::ACCEPT_ENCODING.into()),
        ];
        if items(request, header::IF_NONE_MATCH).any(|etag| etag == self.etag) {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        let kind = [(header::CONTENT_TYPE, self.content_type.clone())];
        let encoded = [("br", &self.brotli), ("gzip", &self.gzipped)]
            .into_iter()
            .filter(|(encoding, _)| accepts(request, encoding))
            .find_map(|(encoding, body)| Some((encoding, body.clone()?)));
        match encoded {
            Some((encoding, body)) => {
                (caching, kind, [(header::CONTENT_ENCODING, encoding)], body).into_response()
            }
            None => (caching, kind, self.plain.clone()).into_response(),
        }
    }
}

/// Such a file never changes, as in `web-1f2e3d4c5b6a7988.wasm`.
fn has_hash_in_name(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.split(['-', '_', '.']).skip(1).any(|part| {
        part.len() == NAME_HASH_DIGITS && part.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}

fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    items(request, header::ACCEPT_ENCODING).any(|item| {
        let (coding, weight) = item.split_once(';').unwrap_or((item, ""));
        let refused = weight.trim().strip_prefix("q=").is_some_and(|q| q.parse() == Ok(0.0));
        coding.trim().eq_ignore_ascii_case(encoding) && !refused
    })
}

/// The items of a header that is a comma-separated list.
fn items(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = request.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}
