//! One file's contents in each encoding. tower-http picks among them by `Accept-Encoding`, seeing
//! them as a directory with `file`, `file.gz` and `file.br` in it.

use std::future::{Ready, ready};
use std::io::{self, Cursor, ErrorKind, Read, SeekFrom};
use std::path::PathBuf;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::SystemTime;

use axum::extract::Request;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use flate2::Compression;
use flate2::bufread::GzEncoder;
use tokio::io::{AsyncRead, AsyncSeek, ReadBuf};
use tower_http::services::fs::{self, ServeDir};

#[derive(Clone)]
pub struct Encodings {
    pub plain: Bytes,
    gzip: Option<Bytes>,
    brotli: Option<Bytes>,
}

#[derive(Clone)]
pub struct MemoryFile(Cursor<Bytes>);

impl Encodings {
    pub fn new(plain: Bytes, brotli: Option<Bytes>) -> io::Result<Self> {
        let mut gzip = Vec::new();
        GzEncoder::new(&plain[..], Compression::best()).read_to_end(&mut gzip)?;
        let worthwhile = gzip.len() < plain.len() * 9 / 10;
        Ok(Self { plain, gzip: worthwhile.then(|| gzip.into()), brotli })
    }

    pub async fn respond(&self, mut request: Request) -> Response {
        *request.uri_mut() = Uri::from_static("/file");
        let mut service =
            ServeDir::with_backend("", self.clone()).precompressed_br().precompressed_gzip();
        service.try_call(request).await.or(Err(StatusCode::INTERNAL_SERVER_ERROR)).into_response()
    }
}

impl fs::Backend for Encodings {
    type File = MemoryFile;
    type Metadata = MemoryFile;
    type OpenFuture = Ready<io::Result<MemoryFile>>;
    type MetadataFuture = Self::OpenFuture;

    fn open(&self, path: PathBuf) -> Self::OpenFuture {
        let contents = match path.extension() {
            Some(extension) if extension == "br" => self.brotli.clone(),
            Some(_) => self.gzip.clone(),
            None => Some(self.plain.clone()),
        };
        ready(contents.map(Cursor::new).map(MemoryFile).ok_or(ErrorKind::NotFound.into()))
    }

    fn metadata(&self, path: PathBuf) -> Self::MetadataFuture {
        self.open(path)
    }
}

impl fs::Metadata for MemoryFile {
    fn is_dir(&self) -> bool {
        false
    }

    /// With a time, tower-http would make ETags that differ from one server to the next.
    fn modified(&self) -> io::Result<SystemTime> {
        Err(ErrorKind::Unsupported.into())
    }

    fn len(&self) -> u64 {
        self.0.get_ref().len() as u64
    }
}

impl fs::File for MemoryFile {
    type Metadata = Self;
    type MetadataFuture<'a> = Ready<io::Result<Self>>;

    fn metadata(&self) -> Self::MetadataFuture<'_> {
        ready(Ok(self.clone()))
    }
}

impl AsyncRead for MemoryFile {
    fn poll_read(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(cx, buffer)
    }
}

impl AsyncSeek for MemoryFile {
    fn start_seek(mut self: Pin<&mut Self>, position: SeekFrom) -> io::Result<()> {
        Pin::new(&mut self.0).start_seek(position)
    }

    fn poll_complete(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<u64>> {
        Pin::new(&mut self.0).poll_complete(cx)
    }
}
