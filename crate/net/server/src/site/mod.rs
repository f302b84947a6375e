//! The game's files, held in memory and compressed once.
//!
//! No request touches the disk, so none can escape the site or see half of a new build.

mod csp;
mod encodings;
mod mangled_link;

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use bytes::Bytes;
use headers::{ETag, HeaderMapExt, IfNoneMatch};
use percent_encoding::percent_decode_str;
use ring::digest::{SHA256, digest};
use url::Url;
use walkdir::WalkDir;

use encodings::Encodings;

const INDEX: &str = "index.html";
const PREVIEW_PICTURE: &str = r#"<meta property="og:image" content=""#;

/// The game is about a hundredth of this. A directory that is larger is the wrong directory.
const MAX_SITE_BYTES: u64 = 256 << 20;

/// As `scripts/site/finish.js` names files.
const NAME_HASH_DIGITS: usize = 16;

pub struct Site {
    files: HashMap<String, File>,
    /// What `/` answers in place of [`INDEX`], whose hash the service worker checks.
    front_page: Option<File>,
    policy: HeaderValue,
}

struct File {
    encodings: Encodings,
    content_type: HeaderValue,
    etag: ETag,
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
            let brotli = brotli.get(&format!("{path}.br")).cloned().map(Bytes::from);
            let file = File::new(&path, contents.into(), brotli)?;
            prepared.insert(path, file);
        }
        ensure!(prepared.contains_key(INDEX), "the site has no {INDEX}");
        Ok(Self { files: prepared, front_page: None, policy: csp::for_pages(&pages).try_into()? })
    }

    /// Reads a directory, leaving out hidden files.
    pub fn read(directory: &Path) -> anyhow::Result<Self> {
        ensure!(directory.join(INDEX).is_file(), "there is no {INDEX} in {directory:?}");
        let entries =
            WalkDir::new(directory).follow_links(true).into_iter().filter_entry(|entry| {
                entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
            });
        let (mut files, mut total) = (Vec::new(), 0);
        for entry in entries {
            let entry = entry.map_err(|error| {
                // The error's own text has the name in it unescaped.
                let name = error.path().unwrap_or(directory);
                let cause = error.io_error().map_or("a loop of links".into(), ToString::to_string);
                anyhow!("cannot read {name:?}: {cause}")
            })?;
            if !entry.file_type().is_file() {
                continue;
            }
            total += entry.metadata()?.len();
            let megabytes = MAX_SITE_BYTES >> 20;
            ensure!(total <= MAX_SITE_BYTES, "{directory:?} is over {megabytes} MB");
            let contents = std::fs::read(entry.path())
                .with_context(|| format!("cannot read {:?}", entry.path()))?;
            files.push((entry.path().strip_prefix(directory)?.to_string_lossy().into(), contents));
        }
        Self::new(files)
    }

    /// Open Graph wants an absolute address for a link's picture, which the build cannot know.
    pub(crate) fn set_public_url(&mut self, url: &str) -> anyhow::Result<()> {
        let page = String::from_utf8_lossy(&self.files[INDEX].encodings.plain);
        if let Some((before, rest)) = page.split_once(PREVIEW_PICTURE)
            && let Some((picture, after)) = rest.split_once('"')
        {
            // A parsed URL has its quotes and angle brackets percent-encoded.
            let picture = Url::parse(&url.replace('&', "&amp;"))?.join(picture)?;
            let page = format!("{before}{PREVIEW_PICTURE}{picture}\"{after}");
            self.front_page = Some(File::new(INDEX, page.into(), None)?);
        }
        Ok(())
    }

    fn find(&self, path: &str) -> Option<&File> {
        let mut name = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy();
        if path.ends_with('/') {
            name += INDEX;
        }
        self.front_page.as_ref().filter(|_| path == "/").or(self.files.get(name.as_ref()))
    }

    pub(crate) async fn respond(&self, request: Request) -> Response {
        let path = request.uri().path();
        let no_store = [(header::CACHE_CONTROL, "no-store")];
        let response = if let Some(file) = self.find(path) {
            file.respond(request).await
        } else if let Some(location) = mangled_link::mend(path, |page| self.find(page).is_some()) {
            (no_store, Redirect::temporary(&location)).into_response()
        } else {
            (StatusCode::NOT_FOUND, no_store, "Not found\n").into_response()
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
    fn new(path: &str, contents: Bytes, brotli: Option<Bytes>) -> anyhow::Result<Self> {
        let mime = mime_guess::from_path(path).first_or_octet_stream();
        let charset = if mime.type_() == "text" { "; charset=utf-8" } else { "" };
        let hash = BASE64_URL_SAFE_NO_PAD.encode(&digest(&SHA256, &contents).as_ref()[..12]);
        let cache_control =
            if has_hash_in_name(path) { "public, max-age=31536000, immutable" } else { "no-cache" };
        Ok(Self {
            encodings: Encodings::new(contents, brotli)?,
            content_type: format!("{mime}{charset}").try_into()?,
            // Weak, since it stands for every encoding.
            etag: format!("W/\"{hash}\"").parse()?,
            cache_control: HeaderValue::from_static(cache_control),
        })
    }

    async fn respond(&self, request: Request) -> Response {
        let cached: Option<IfNoneMatch> = request.headers().typed_get();
        let mut response = if cached.is_none_or(|cached| cached.precondition_passes(&self.etag)) {
            let content_type = [(header::CONTENT_TYPE, self.content_type.clone())];
            (content_type, self.encodings.respond(request).await).into_response()
        } else {
            StatusCode::NOT_MODIFIED.into_response()
        };
        let headers = response.headers_mut();
        headers.typed_insert(self.etag.clone());
        headers.insert(header::CACHE_CONTROL, self.cache_control.clone());
        headers.insert(header::VARY, header::ACCEPT_ENCODING.into());
        response
    }
}

/// Such a file never changes, as in `web-1f2e3d4c5b6a7988.wasm`.
fn has_hash_in_name(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.split(['-', '_', '.']).skip(1).any(|part| {
        part.len() == NAME_HASH_DIGITS && part.bytes().all(|byte| byte.is_ascii_hexdigit())
    })
}
