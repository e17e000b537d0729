//! The flags that choose an S3 bucket, and the client for it.

use std::{path::Path, sync::Arc, time::Duration};

use object_store::{ClientOptions, ObjectStore, RetryConfig, aws::AmazonS3Builder, local::LocalFileSystem};

use crate::BlobError;

/// A client is waiting, so a bucket that is down is not tried for long.
const RETRIES: usize = 3;
const RETRY_WITHIN: Duration = Duration::from_secs(20);
const READ_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Attachments")]
pub struct BlobSettings {
    /// Keep attachments in this bucket, and not in the data folder
    #[arg(long, env = "WAYPOST_S3_BUCKET", value_name = "NAME")]
    pub s3_bucket: Option<String>,
    /// The address of an S3-compatible service. By default, Amazon's
    #[arg(long, env = "WAYPOST_S3_ENDPOINT", value_name = "URL")]
    pub s3_endpoint: Option<String>,
    /// The bucket's region
    #[arg(long, env = "WAYPOST_S3_REGION", value_name = "NAME", default_value = "us-east-1")]
    pub s3_region: String,
    /// An access key that may list, read, write and delete
    #[arg(long, env = "WAYPOST_S3_ACCESS_KEY_ID", value_name = "ID")]
    pub s3_access_key_id: Option<String>,
    /// That key's secret
    #[arg(long, env = "WAYPOST_S3_SECRET_ACCESS_KEY", value_name = "SECRET", hide_env_values = true)]
    pub s3_secret_access_key: Option<String>,
}

impl BlobSettings {
    /// Checks the settings, without connecting.
    pub fn check(&self) -> Result<(), BlobError> {
        self.bucket().map(drop)
    }

    pub(crate) fn store(&self, data: &Path) -> Result<Arc<dyn ObjectStore>, BlobError> {
        match self.bucket()? {
            Some(bucket) => Ok(bucket),
            None => Ok(Arc::new(LocalFileSystem::new_with_prefix(data)?.with_fsync(true))),
        }
    }

    fn bucket(&self) -> Result<Option<Arc<dyn ObjectStore>>, BlobError> {
        let refuse = |cause: &str| Err(BlobError::Settings(cause.to_owned()));
        let (bucket, id, secret) = match (&self.s3_bucket, &self.s3_access_key_id, &self.s3_secret_access_key) {
            (None, None, None) if self.s3_endpoint.is_none() => return Ok(None),
            (Some(bucket), Some(id), Some(secret)) => (bucket, id, secret),
            _ => return refuse("S3 needs --s3-bucket, --s3-access-key-id and --s3-secret-access-key"),
        };
        // The library would panic on what can't be in a URL or a header.
        let texts = [bucket, id, secret, &self.s3_region].into_iter().chain(&self.s3_endpoint);
        if texts.into_iter().any(|text| text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_graphic())) {
            return refuse("the --s3 settings must be printable ASCII, with no spaces");
        }
        // This fails only if a provider is installed already, and any will do.
        #[allow(deprecated, reason = "ring has no post-quantum key exchange, but builds far faster than aws-lc")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut builder = AmazonS3Builder::new()
            .with_bucket_name(bucket)
            .with_region(&self.s3_region)
            .with_access_key_id(id)
            .with_secret_access_key(secret)
            // Some stores, such as Google's, have no bulk delete, and files are removed one at a time anyway.
            .with_disable_bulk_delete(true)
            // The default timeout covers a whole download, which a slow phone would exceed.
            .with_client_options(
                ClientOptions::new().with_timeout_disabled().with_read_timeout(READ_TIMEOUT).with_allow_http(true),
            )
            .with_retry(RetryConfig { max_retries: RETRIES, retry_timeout: RETRY_WITHIN, ..RetryConfig::default() });
        if let Some(endpoint) = &self.s3_endpoint {
            if !["http://", "https://"].iter().any(|scheme| endpoint.starts_with(scheme)) {
                return refuse("--s3-endpoint must start with http:// or https://");
            }
            // The library's errors quote the URL, and they are logged.
            if endpoint.contains(['@', '?']) {
                return refuse("--s3-endpoint must have no password and no query");
            }
            builder = builder.with_endpoint(endpoint);
        }
        Ok(Some(Arc::new(builder.build()?)))
    }
}
