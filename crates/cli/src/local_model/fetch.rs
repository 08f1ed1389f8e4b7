//! Fetches the official FLAN-T5 files into the user's cache. A download resumes, and is checked before it gets its name.
//!
//! `hf-hub` would need tokio, or else OpenSSL to trust the system's certificates.

use std::{
    env,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use sha2::{Digest, Sha256};

use crate::{http, progress, terminal};

const TOKENIZER: &str = "fe2ebbbbde2985be723e0ce18217853e4020c5e9d35bd07be2c27ab9d3ead57a";
const PARTIAL_CONTENT: u16 = 206;
/// Each request gets this long, and the next goes on from where it got to. So a stall costs no more than this.
const REQUEST_TIME: Duration = Duration::from_secs(60);
const TRIES_WITHOUT_PROGRESS: u32 = 3;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Size {
    Base,
    /// Only for testing
    Small,
}

struct Release {
    name: &'static str,
    revision: &'static str,
    configuration: &'static str,
    tensors: &'static str,
}

const BASE: Release = Release {
    name: "flan-t5-base",
    revision: "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
    configuration: "7c1853dbfa0e4aac093eb109a358b6ab25fe86b7c15185a91322f0ed26f0f940",
    tensors: "1dfb70afdcedceb9f9fae2f9b68e004ad934361fb35b9b2bd50b45ea90790fc8",
};
const SMALL: Release = Release {
    name: "flan-t5-small",
    revision: "0fc9ddf78a1e988dac52e2dac162b0ede4fd74ab",
    configuration: "439aa0fecf5a5546a1def68b1fc45e538e2c94528ce805378daf091e2bf6e4de",
    tensors: "495fa51e204676f1a857a9fc13c4c89f3f5ba9f480b898cebca02add25e6d749",
};

impl Size {
    fn release(self) -> Release {
        match self {
            Self::Base => BASE,
            Self::Small => SMALL,
        }
    }

    pub fn folder(self) -> Result<PathBuf> {
        let chosen = ["XDG_CACHE_HOME", "LOCALAPPDATA"]
            .into_iter()
            .find_map(|name| env::var_os(name).filter(|path| !path.is_empty()));
        let cache = chosen.map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".cache")));
        Ok(cache
            .context("there is no cache folder. Set XDG_CACHE_HOME")?
            .join("hidden-profile-playground/models")
            .join(self.release().name))
    }
}

/// Gives the folder that has the files.
pub fn fetch(size: Size) -> Result<PathBuf> {
    let Release { name, revision, configuration, tensors } = size.release();
    let folder = size.folder()?;
    let hub = env::var("HF_ENDPOINT").unwrap_or_else(|_| "https://huggingface.co".to_owned());
    fs::create_dir_all(&folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    for (file, sha256) in
        [("config.json", configuration), ("tokenizer.json", TOKENIZER), ("model.safetensors", tensors)]
    {
        let path = folder.join(file);
        let part = folder.join([file, ".part"].concat());
        if path.exists() {
            continue;
        }
        let address = format!("{}/google/{name}/resolve/{revision}/{file}", hub.trim_end_matches('/'));
        if !has_hash(&part, sha256) {
            terminal::remark(&format!("Downloading {address}"));
            download(&address, &part).context("the download failed. Run this again to resume it")?;
            if !has_hash(&part, sha256) {
                fs::remove_file(&part)?;
                bail!("{address} arrived damaged, and was deleted. Run this again");
            }
        }
        fs::rename(part, path)?;
    }
    Ok(folder)
}

fn download(address: &str, part: &Path) -> Result<()> {
    let length = || fs::metadata(part).map_or(0, |file| file.len());
    let mut most = length();
    let mut fruitless = 0;
    loop {
        let Err(error) = download_rest(address, part) else { return Ok(()) };
        fruitless = if length() > most { 0 } else { fruitless + 1 };
        if fruitless == TRIES_WITHOUT_PROGRESS {
            return Err(error);
        }
        most = most.max(length());
        thread::sleep(Duration::from_secs(fruitless.into()));
    }
}

fn download_rest(address: &str, part: &Path) -> Result<()> {
    let mut file = File::options().create(true).append(true).open(part)?;
    let agent = http::configuration().timeout_global(Some(REQUEST_TIME)).build().new_agent();
    let response = agent.get(address).header("range", format!("bytes={}-", file.metadata()?.len())).call()?;
    if response.status() != PARTIAL_CONTENT {
        file.set_len(0)?;
    }
    let bar = progress::bytes("Downloading", response.body().content_length().unwrap_or(0));
    io::copy(&mut bar.wrap_read(response.into_body().into_reader()), &mut file)?;
    Ok(())
}

fn has_hash(path: &Path, sha256: &str) -> bool {
    let mut hash = Sha256::new();
    File::open(path).and_then(|mut file| io::copy(&mut file, &mut hash)).is_ok()
        && format!("{:x}", hash.finalize()) == sha256
}
