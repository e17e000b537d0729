//! Finds the settings that would stop the server from starting. It uses no network, and writes and locks nothing.

use std::{fs, io, path::Path};

use rustix::fs::Access;
use waypost_channels::Providers;
use waypost_cluster::nats::Nats;
use waypost_related::{Hub, Model};
use waypost_runtime::{OpenError, secrets::ADMIN_TOKEN_FILE};

use crate::{
    connections::tls::{self, Certificate},
    error::{StartError, check_token},
    map_file::MapFile,
    settings::Settings,
};

impl Settings {
    /// The first fault in each part of the settings.
    pub fn faults(&self) -> Vec<StartError> {
        let outcomes = [
            check_admin_token(self),
            check_token("the metrics token", self.metrics_token.as_deref()),
            check_https(self),
            MapFile::check(&self.web),
            check_folder(self),
            check_keys_and_format(self),
            Providers::check_settings(&self.channels, &self.data, self.public_url.as_deref()).map_err(Into::into),
            self.blobs.check().map_err(|error| OpenError::from(error).into()),
            check_nats(self),
            check_model(self),
        ];
        outcomes.into_iter().filter_map(Result::err).collect()
    }
}

fn check_admin_token(settings: &Settings) -> Result<(), StartError> {
    if settings.admin_token.is_some() {
        return check_token("the administrator's token", settings.admin_token.as_deref());
    }
    let path = settings.data.join(ADMIN_TOKEN_FILE);
    // If the folder's permissions hide the file, `check_folder` reports that.
    if !path.exists() {
        return Ok(());
    }
    let token = fs::read_to_string(&path).map_err(|error| StartError::TokenFile(path.clone(), error))?;
    check_token(&format!("the token in {}", path.display()), Some(token.trim()))
}

fn check_https(settings: &Settings) -> Result<(), StartError> {
    Certificate::open(&settings.web)?.map(Certificate::server_config).transpose()?;
    Ok(())
}

fn check_folder(settings: &Settings) -> Result<(), StartError> {
    let unusable = |source| OpenError::Unsuited(format!("cannot keep data in {}: {source}", settings.data.display()));
    check_writable(&settings.data).map_err(unusable)?;
    Ok(waypost_cluster::check_folder(&settings.runtime())?)
}

/// Checks that the folder is writable, or its nearest ancestor if the folder does not exist yet.
fn check_writable(folder: &Path) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    let nearest = folder.ancestors().find(|each| each.symlink_metadata().is_ok()).unwrap_or(&folder);
    if !nearest.is_dir() {
        return Err(io::Error::other(format!("{} is not a folder", nearest.display())));
    }
    Ok(rustix::fs::access(nearest, Access::WRITE_OK | Access::EXEC_OK)?)
}

fn check_keys_and_format(settings: &Settings) -> Result<(), StartError> {
    let config = settings.runtime();
    let ring = config.key_ring().map_err(OpenError::from)?;
    // A folder that can't be written has been reported already.
    if check_writable(&settings.data).is_ok() {
        config.check_store(ring)?;
    }
    Ok(())
}

fn check_nats(settings: &Settings) -> Result<(), StartError> {
    let cluster = &settings.cluster;
    if !cluster.is_set() {
        return Ok(());
    }
    Nats::check(cluster).map_err(OpenError::from)?;
    // Check the TLS files here, because the NATS client reads them only after it has connected.
    let of = |flag: &'static str| move |error| OpenError::Unsuited(format!("{flag}: {error}"));
    cluster.nats_ca.as_deref().map(tls::read_certificates).transpose().map_err(of("--nats-ca"))?;
    if let (Some(cert), Some(key)) = (&cluster.nats_cert, &cluster.nats_key) {
        tls::read_pair(cert, key).map_err(of("--nats-cert and --nats-key"))?;
    }
    Ok(())
}

fn check_model(settings: &Settings) -> Result<(), StartError> {
    let Some(source) = settings.embeddings() else { return Ok(()) };
    let hub = Hub::new(settings.models.as_deref(), &settings.data);
    Model::check(source, &hub).map_err(|error| StartError::Model(source.to_owned(), error))
}
