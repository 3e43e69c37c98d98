//! A model's name to a folder that holds it.
//!
//! The hub's own client for Rust brings an asynchronous runtime and a second TLS library, and its lighter
//! older versions ignore the system's certificates. A model is only a few files, so they are fetched here.

use std::env;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use siglum_core::progress::Stage;
use siglum_core::{Diagnostic, Kind, Result, store};
use ureq::config::RedirectAuthHeaders;
use ureq::tls::{RootCerts, TlsConfig};

use super::recipe::{Recipe, lacking};

const HUB: &str = "https://huggingface.co";
const MEGABYTE: u64 = 1_000_000;
const PATIENCE: Duration = Duration::from_secs(300);

pub(super) fn folder_of(model: &Path) -> Result<PathBuf> {
    let (owner, name) =
        model.to_str().and_then(named).ok_or_else(|| missing(model, "no name on the hub"))?;
    let own = store::cache_folder().join("encoders").join(owner).join(name);
    if own.is_dir() {
        return Ok(own);
    }
    if let Some(shared) = in_hubs_cache(owner, name) {
        return Ok(shared);
    }
    if variable("HF_HUB_OFFLINE")
        .is_some_and(|set| ["1", "true", "yes", "on"].contains(&&*set.to_lowercase()))
    {
        return Err(missing(model, "is not downloaded, since HF_HUB_OFFLINE is set"));
    }
    download(model, &own)?;
    Ok(own)
}

/// The owner and the name, if `model` has the form of one on the hub.
fn named(model: &str) -> Option<(&str, &str)> {
    let is_part = |part: &str| {
        part.starts_with(|first: char| first.is_ascii_alphanumeric())
            && part.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    model.split_once('/').filter(|&(owner, name)| is_part(owner) && is_part(name))
}

/// Where Python's libraries have put it, if they have all that is needed.
fn in_hubs_cache(owner: &str, name: &str) -> Option<PathBuf> {
    let folder = |name| variable(name).map(PathBuf::from);
    let caches = folder("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
    let home = folder("HF_HOME").or_else(|| Some(caches?.join("huggingface")));
    let model = folder("HF_HUB_CACHE")
        .or_else(|| Some(home?.join("hub")))?
        .join(format!("models--{owner}--{name}"));
    let snapshot =
        model.join("snapshots").join(std::fs::read_to_string(model.join("refs/main")).ok()?.trim());
    // A program that wanted only the network has left the pooling behind.
    let is_whole = snapshot.join("modules.json").exists()
        && Recipe::read(&snapshot, &|_| Ok(()))
            .is_ok_and(|recipe| recipe.identity(&snapshot).is_ok());
    is_whole.then_some(snapshot)
}

/// `folder` appears only when it is whole. A model that is not supported is refused before its weights come.
fn download(model: &Path, folder: &Path) -> Result<()> {
    let above = folder.parent().unwrap_or(folder);
    store::create_folder(above)?;
    let scratch =
        tempfile::tempdir_in(above).map_err(|cause| Diagnostic::unwritable(above, cause))?;
    let hub = Hub::new(model, scratch.path());
    let fetch = |name: &str| match hub.fetch(name)? {
        false if name == "config.json" => {
            Err(missing(model, "no model that the hub lets you have"))
        }
        _ => Ok(()),
    };
    for name in Recipe::read(scratch.path(), &fetch)?.large_files() {
        if !hub.fetch(name)? {
            return Err(lacking(name));
        }
    }
    match std::fs::rename(scratch.path(), folder) {
        // Another run may have got there first.
        Err(cause) if !folder.is_dir() => Err(Diagnostic::unwritable(folder, cause)),
        _ => Ok(()),
    }
}

struct Hub<'a> {
    agent: ureq::Agent,
    address: String,
    folder: &'a Path,
}

impl<'a> Hub<'a> {
    fn new(model: &Path, folder: &'a Path) -> Self {
        #[allow(
            deprecated,
            reason = "the default provider takes minutes longer to compile than ring"
        )]
        let ring = rustls::crypto::ring::default_provider().into();
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(ring)
            .root_certs(RootCerts::PlatformVerifier);
        let agent = ureq::Agent::config_builder()
            .tls_config(tls.build())
            .redirect_auth_headers(RedirectAuthHeaders::SameHost)
            .timeout_connect(Some(PATIENCE / 10))
            .timeout_recv_response(Some(PATIENCE))
            .user_agent(concat!("siglum/", env!("CARGO_PKG_VERSION")));
        let hub = variable("HF_ENDPOINT").unwrap_or_else(|| HUB.to_owned());
        let address = format!("{}/{}/resolve/main", hub.trim_end_matches('/'), model.display());
        Self { agent: agent.build().new_agent(), address, folder }
    }

    /// Tells whether the model has such a file.
    fn fetch(&self, name: &str) -> Result<bool> {
        let (address, path) = (format!("{}/{name}", self.address), self.folder.join(name));
        let failed = |cause: &dyn std::fmt::Display| {
            Diagnostic::new(
                Kind::Io(ErrorKind::Other),
                format!("cannot download {address} ({cause})"),
            )
            .mend("try again, or get the model by other means and give its folder")
        };
        let mut request = self.agent.get(&address);
        if let Some(token) = variable("HF_TOKEN") {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let body = match request.call() {
            Err(ureq::Error::StatusCode(404)) => return Ok(false),
            // The hub says so of a model that does not exist, too.
            Err(ureq::Error::StatusCode(401 | 403)) if name == "config.json" => return Ok(false),
            reply => reply.map_err(|cause| failed(&cause))?.into_body(),
        };
        let stage = Stage::new(
            "downloading, in MB",
            body.content_length().unwrap_or(0).div_ceil(MEGABYTE) as usize,
        );
        let mut body = body.into_reader();
        store::create_folder(path.parent().unwrap_or(self.folder))?;
        let mut file =
            std::fs::File::create(&path).map_err(|cause| Diagnostic::unwritable(&path, cause))?;
        loop {
            let copied = io::copy(&mut (&mut body).take(MEGABYTE), &mut file)
                .map_err(|cause| failed(&cause))?;
            if copied == 0 {
                return file
                    .sync_all()
                    .map(|()| true)
                    .map_err(|cause| Diagnostic::unwritable(&path, cause));
            }
            stage.step(|| ());
        }
    }
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn missing(model: &Path, on_the_hub: &str) -> Diagnostic {
    Diagnostic::new(
        Kind::Io(ErrorKind::NotFound),
        format!("the encoder {model:?} is no folder, and {on_the_hub}"),
    )
    .mend("give a model's folder, or its whole name, such as sentence-transformers/LaBSE")
}
