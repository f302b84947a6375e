//! The content security policy, which allows exactly the inline code that the site's pages hold.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use ring::digest::{SHA256, digest};

pub fn for_pages(pages: &[String]) -> String {
    let hashes = |element| -> String {
        let bodies = pages.iter().flat_map(|page| inline_bodies(page, element));
        bodies.map(hash_source).collect::<BTreeSet<_>>().into_iter().collect()
    };
    format!(
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'{}; style-src 'self'{}; \
         img-src 'self' data: blob:; font-src 'self'; connect-src 'self'; manifest-src 'self'; \
         worker-src 'self'; frame-src 'self'; frame-ancestors 'self'; base-uri 'self'; \
         form-action 'none'",
        hashes("script"),
        hashes("style"),
    )
}

/// The pages come from our own build, so finding the tags is all the parsing they need.
fn inline_bodies<'a>(page: &'a str, element: &str) -> Vec<&'a str> {
    let (open, close) = (format!("<{element}"), format!("</{element}"));
    let bodies = page.split(&close).filter_map(|part| part.split_once(&open)?.1.split_once('>'));
    bodies.map(|(_attributes, body)| body).filter(|body| !body.is_empty()).collect()
}

fn hash_source(body: &str) -> String {
    // A browser hashes the text after it has normalised the line ends.
    let hash = digest(&SHA256, body.replace("\r\n", "\n").as_bytes());
    format!(" 'sha256-{}'", BASE64_STANDARD.encode(hash))
}
