//! The plain HTTP port: it answers the authority's HTTP-01 challenge, and redirects all else.

use std::sync::{Arc, Mutex};

use axum::Router;
use axum::http::{StatusCode, Uri, header};
use axum::response::IntoResponse;
use url::Url;

use crate::system::lock;

/// The path that the authority will ask for, and the body that it must get.
#[derive(Clone, Default)]
pub struct Answer(Arc<Mutex<Option<(String, String)>>>);

impl Answer {
    pub fn set(&self, token: &str, key_authorization: &str) {
        let path = format!("/.well-known/acme-challenge/{token}");
        *lock(&self.0) = Some((path, key_authorization.to_owned()));
    }

    /// Redirects to the origin of `site`, never to the host that a request names.
    pub fn router(&self, site: &Url) -> Router {
        let (answer, origin) = (self.clone(), site.origin().ascii_serialization());
        Router::new().fallback(async move |uri: Uri| match &*lock(&answer.0) {
            Some((path, body)) if path == uri.path() => body.clone().into_response(),
            _ => {
                let rest = uri.path_and_query().map_or("", |it| it.as_str());
                let location = format!("{origin}/{}", rest.trim_start_matches('/'));
                (StatusCode::PERMANENT_REDIRECT, [(header::LOCATION, location)]).into_response()
            }
        })
    }
}
