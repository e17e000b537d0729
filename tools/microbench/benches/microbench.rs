use clap::Parser;
use waypost_microbench::Microbench;

/// The server's allocator, so that the figures hold for the server.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> anyhow::Result<()> {
    let command = Microbench::parse();
    let as_json = command.json;
    for figures in command.run() {
        let figures = figures?;
        println!("{}", figures.lines(as_json).join("\n"));
        anyhow::ensure!(figures.verified, "an answer was wrong");
    }
    Ok(())
}
