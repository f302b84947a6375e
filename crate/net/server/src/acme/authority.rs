//! Ordering a certificate from the certificate authority.

use std::path::Path;
use std::pin::Pin;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use bytes::Bytes;
use hyper::{Request, header};
use instant_acme::{
    Account, AuthorizationStatus, BodyWrapper, BytesResponse, ChallengeType, Error, HttpClient,
    Identifier, Key, NewOrder, Order, OrderStatus, RetryPolicy,
};
use tokio::net::TcpStream;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

use super::challenge::Answer;
use crate::tls::{self, HttpsClient};

const ORDER_TIMEOUT: Duration = Duration::from_secs(180);
const POLLING: RetryPolicy = RetryPolicy::new().timeout(Duration::from_secs(70));

pub struct Authority {
    pub directory: String,
    pub client: Client,
    pub account_key: PrivatePkcs8KeyDer<'static>,
}

impl Authority {
    /// Gives the new chain and its private key as PEM. The proof of control is put in `answer`.
    pub async fn issue(&self, domain: &str, answer: &Answer) -> Result<String> {
        let issue = async {
            let account = self.account().await.with_context(|| self.directory.clone())?;
            let names = [Identifier::Dns(domain.to_owned())];
            let order = account.new_order(&NewOrder::new(&names)).await;
            let mut order = order.context("the authority refuses the order")?;
            prove_control(&mut order, answer).await.context(
                "the authority's check failed: the name must lead to this machine, with port 80 open",
            )?;
            let key = order.finalize().await?;
            Ok(order.poll_certificate(&POLLING).await? + "\n" + &key)
        };
        let issued = tokio::time::timeout(ORDER_TIMEOUT, issue).await;
        issued.ok().with_context(|| format!("{} does not answer in time", self.directory))?
    }

    /// The authority finds the key's account, or makes one.
    async fn account(&self) -> Result<Account> {
        let key = Key::from_pkcs8_der(self.account_key.clone_key())?;
        let key = (key, self.account_key.clone_key().into());
        let builder = Account::builder_with_http(Box::new(self.client.clone()));
        Ok(builder.create_from_key(key, self.directory.clone()).await?.0)
    }
}

async fn prove_control(order: &mut Order, answer: &Answer) -> Result<()> {
    let mut authorizations = order.authorizations();
    let mut authorization = authorizations.next().await.context("it offers no check")??;
    // A recent check still counts.
    if authorization.status == AuthorizationStatus::Pending {
        let challenge = authorization.challenge(ChallengeType::Http01);
        let mut challenge = challenge.context("it offers no check over HTTP")?;
        answer.set(&challenge.token, challenge.key_authorization().as_str());
        challenge.set_ready().await?;
    }
    if order.poll_ready(&POLLING).await? == OrderStatus::Ready {
        return Ok(());
    }
    // The reason is kept with the challenge.
    let mut authorizations = order.authorizations();
    let mut authorization = authorizations.next().await.context("it gives no reason")??;
    let challenges = &authorization.refresh().await?.challenges;
    Err(challenges.iter().find_map(|it| it.error.clone()).context("it gives no reason")?.into())
}

/// Lends the server's own HTTPS client to the ACME library.
#[derive(Clone)]
pub struct Client(HttpsClient);

impl Client {
    /// Trusts the certificates in `root`, or else the system's.
    pub fn new(root: Option<&Path>) -> Result<Self> {
        let roots = match root {
            Some(path) => tls::read_chain(path)
                .with_context(|| format!("cannot read the root certificate {path:?}"))?,
            None => tls::system_roots(),
        };
        HttpsClient::trusting(roots)?.map(Self).context(
            "no root certificate to check the authority by: install ca-certificates, or see --acme-root",
        )
    }

    async fn send(self, mut request: Request<BodyWrapper<Bytes>>) -> Result<BytesResponse> {
        let uri = std::mem::take(request.uri_mut());
        let authority = uri.authority().context("an address has no host")?;
        request.headers_mut().insert(header::HOST, authority.as_str().parse()?);
        *request.uri_mut() = uri.path_and_query().map_or("/", |it| it.as_str()).parse()?;

        let host = authority.host().trim_matches(['[', ']']);
        let stream = TcpStream::connect((host, uri.port_u16().unwrap_or(443))).await?;
        Ok(self.0.send(stream, host, request).await?.into())
    }
}

impl HttpClient for Client {
    fn request(
        &self,
        request: Request<BodyWrapper<Bytes>>,
    ) -> Pin<Box<dyn Future<Output = Result<BytesResponse, Error>> + Send>> {
        let sending = self.clone().send(request);
        let explain = |error| Error::Other(anyhow!("cannot reach the authority: {error:#}").into());
        Box::pin(async move { sending.await.map_err(explain) })
    }
}
