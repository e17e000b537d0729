//! Builds `web/` with Vite, in a copy, since a build script may write only to its own folder. The pages bundle the
//! TypeScript SDK from its source, so that is copied too.

use std::{
    env,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use anyhow::{Context, bail, ensure};

/// A folder that `npm run build` has filled, for a machine with no Node.js or no network.
const PREBUILT: &str = "WAYPOST_PAGES";
const LOCK: &str = "package-lock.json";
const WEB: &str = "web";
const WEB_SOURCES: [&str; 10] = [
    ".npmrc",
    "package.json",
    LOCK,
    "tsconfig.json",
    "vite.config.ts",
    "index.html",
    "console.html",
    "track.html",
    "public",
    "src",
];
const SDK: &str = "sdk/typescript";
const SDK_SOURCES: [&str; 3] = ["package.json", "tsconfig.json", "src"];
const NEEDS_NODE: &str = "Waypost's pages are built with Node.js (20.19, or 22.12 and later) and npm. \
                          Install them from https://nodejs.org, and run this again";

fn main() -> ExitCode {
    match embed() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            format!("{error:#}").lines().for_each(|line| println!("cargo::error={line}"));
            ExitCode::FAILURE
        }
    }
}

fn embed() -> anyhow::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").context("cargo sets OUT_DIR")?);
    println!("cargo::rerun-if-env-changed={PREBUILT}");
    let built = match env::var_os(PREBUILT).map(PathBuf::from) {
        Some(folder) => {
            ensure!(
                folder.is_absolute() && folder.join("index.html").is_file(),
                "{PREBUILT} must be the full path of `web/dist`"
            );
            println!("cargo::rerun-if-changed={}", folder.display());
            folder
        }
        None => build(Path::new("../.."), &out)?,
    };
    Ok(fs::write(out.join("files.rs"), table(&built)?)?)
}

fn build(repository: &Path, out: &Path) -> anyhow::Result<PathBuf> {
    check_node()?;
    let copy = &out.join(WEB);
    copy_sources(&repository.join(WEB), &WEB_SOURCES, copy)?;
    copy_sources(&repository.join(SDK), &SDK_SOURCES, &out.join(SDK))?;
    let (lock, installed) = (fs::read(copy.join(LOCK))?, copy.join("node_modules/installed-lock.json"));
    if fs::read(&installed).ok().as_ref() != Some(&lock) {
        npm(copy, &["ci", "--omit=dev", "--ignore-scripts"])?;
        fs::write(installed, lock)?;
    }
    npm(copy, &["run", "build"])?;
    Ok(copy.join("dist"))
}

fn copy_sources(from: &Path, names: &[&str], to: &Path) -> anyhow::Result<()> {
    for name in names {
        let (source, stale) = (from.join(name), to.join(name));
        println!("cargo::rerun-if-changed={}", source.display());
        if stale.is_dir() {
            fs::remove_dir_all(stale)?;
        }
        for file in files_in(&source)? {
            let target = to.join(file.strip_prefix(from)?);
            fs::create_dir_all(target.parent().unwrap_or(to))?;
            // Not `fs::copy`, which would keep a source's being read-only.
            fs::write(target, fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?)?;
        }
    }
    Ok(())
}

fn check_node() -> anyhow::Result<()> {
    let printed = Command::new("node").arg("--version").output().context(NEEDS_NODE)?.stdout;
    let version = String::from_utf8_lossy(&printed);
    let numbers: Vec<u32> = version.trim_start_matches('v').split('.').map_while(|part| part.parse().ok()).collect();
    let is_recent = matches!(numbers[..], [20, (19..), ..] | [22, (12..), ..] | [(23..), ..]);
    ensure!(is_recent, "{NEEDS_NODE}. This machine has {}", version.trim());
    Ok(())
}

fn npm(folder: &Path, arguments: &[&str]) -> anyhow::Result<()> {
    let output = Command::new("npm").args(arguments).current_dir(folder).output().context(NEEDS_NODE)?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`npm {}` failed, so Waypost's pages are not built:\n{said}", arguments.join(" "));
    Ok(())
}

fn files_in(path: &Path) -> anyhow::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        let entry = entry?;
        // A file manager's or an editor's own.
        if !entry.file_name().to_string_lossy().starts_with('.') {
            files.extend(files_in(&entry.path())?);
        }
    }
    files.sort();
    Ok(files)
}

fn table(built: &Path) -> anyhow::Result<String> {
    let mut rows = String::new();
    for file in files_in(built)? {
        let media_type = match file.extension().and_then(|extension| extension.to_str()) {
            Some("gz") => continue,
            Some("html") => "text/html; charset=utf-8",
            Some("js" | "mjs") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("md") => "text/plain; charset=utf-8",
            Some("svg") => "image/svg+xml",
            Some("png") => "image/png",
            _ => bail!("{} has no known media type", file.display()),
        };
        let (name, gzipped) = (file.strip_prefix(built)?, file.with_added_extension("gz"));
        let gzipped = if gzipped.exists() { format!("Some(include_bytes!({gzipped:?}))") } else { "None".to_owned() };
        let bytes = format!("include_bytes!({file:?})");
        writeln!(rows, "File {{ name: {name:?}, media_type: {media_type:?}, bytes: {bytes}, gzipped: {gzipped} }},")?;
    }
    Ok(format!("[\n{rows}]"))
}
