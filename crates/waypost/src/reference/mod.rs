//! `waypost completions` and `waypost man`: the command line's account of itself.

mod outline;

use std::{fs, path::PathBuf};

use anyhow::Context;
use clap::Command;
use clap_complete::Shell;

use crate::terminal::{say_json, say_verbatim};

#[derive(clap::Args)]
pub struct Completions {
    /// The shell that will read it
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut root: Command) -> anyhow::Result<()> {
        // The generator would panic at a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut root, "waypost", &mut script);
        say_verbatim(&script)
    }
}

#[derive(clap::Args)]
pub struct Man {
    /// The command whose page to print, such as `place put`
    command: Vec<String>,
    /// Write every command's page to this folder, which is made if there is none
    #[arg(long, value_name = "DIR", conflicts_with_all = ["command", "json"])]
    out: Option<PathBuf>,
    /// Print the command, those below it and their flags as JSON, one to a line, for programs
    #[arg(long)]
    json: bool,
}

impl Man {
    pub fn run(self, root: Command) -> anyhow::Result<()> {
        let mut root = root.disable_help_subcommand(true);
        root.build();
        if let Some(folder) = &self.out {
            let written = fs::create_dir_all(folder).and_then(|()| {
                with_descendants(&root).into_iter().try_for_each(|each| page(each).generate_to(folder).map(drop))
            });
            return written.with_context(|| format!("cannot write the pages to {}", folder.display()));
        }
        let command = self.command.iter().try_fold(&root, |outer, name| outer.find_subcommand(name));
        let command = command.with_context(|| format!("there is no command `waypost {}`", self.command.join(" ")))?;
        if self.json {
            return with_descendants(command).into_iter().flat_map(outline::of).try_for_each(|line| say_json(&line));
        }
        let mut roff = Vec::new();
        page(command).render(&mut roff)?;
        say_verbatim(&roff)
    }
}

fn with_descendants(command: &Command) -> Vec<&Command> {
    [command].into_iter().chain(command.get_subcommands().flat_map(with_descendants)).collect()
}

fn page(command: &Command) -> clap_mangen::Man {
    // An empty date would vanish from the title's line, and the source would take its place.
    let page = clap_mangen::Man::new(command.clone()).date("\"\"");
    page.source(concat!("waypost ", env!("CARGO_PKG_VERSION"))).manual("Waypost Manual")
}
