//! Polls a URL that a user gave, under the same guard as a send.

use bytes::Bytes;
use reqwest::{
    Method, RequestBuilder,
    header::{ETAG, HeaderMap, IF_MODIFIED_SINCE, IF_NONE_MATCH, LAST_MODIFIED, LOCATION},
};
use tokio::time::timeout;
use url::Url;

use super::Providers;

const MAX_REDIRECTS: usize = 5;

/// The headers that ask for a document only if it has changed.
#[derive(Clone, Default)]
pub struct Conditions(HeaderMap);

pub struct Document {
    /// After any redirects.
    pub url: String,
    pub body: Bytes,
    /// For the next poll.
    pub conditions: Conditions,
}

impl Providers {
    /// `None` if the document has not changed. The guard checks each redirect's target.
    pub async fn fetch_if_changed(
        &self,
        url: &str,
        conditions: &Conditions,
        max_bytes: usize,
    ) -> Result<Option<Document>, String> {
        let follow = async {
            let mut url = Url::parse(url).map_err(|error| error.to_string())?;
            for _ in 0..=MAX_REDIRECTS {
                let fill = |request: RequestBuilder| request.headers(conditions.0.clone());
                let called = self.http.call_guarded(Method::GET, url.as_str(), fill).await;
                let mut response = called.map_err(|error| error.to_string())?;
                let target = response.headers().get(LOCATION).and_then(|target| url.join(target.to_str().ok()?).ok());
                match (response.status, target) {
                    (304, _) if !conditions.0.is_empty() => return Ok(None),
                    (200..=299, _) => {
                        let known = [(ETAG, IF_NONE_MATCH), (LAST_MODIFIED, IF_MODIFIED_SINCE)].into_iter();
                        let next =
                            known.filter_map(|(given, asked)| Some((asked, response.headers().get(given)?.clone())));
                        let conditions = Conditions(next.collect());
                        return Ok(Some(Document {
                            url: url.into(),
                            body: response.body(max_bytes).await?,
                            conditions,
                        }));
                    }
                    (301..=303 | 307 | 308, Some(target)) => url = target,
                    _ => return Err(response.reason("")),
                }
            }
            Err(format!("there were more than {MAX_REDIRECTS} redirects"))
        };
        timeout(self.timeout, follow).await.unwrap_or_else(|_| Err(self.timed_out()))
    }
}
