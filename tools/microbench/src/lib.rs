//! Benchmarks that run in one process, with no server, on the work of `waypost bench`.
//!
//! ```sh
//! cargo bench -p waypost-microbench -- filters --subscriptions 100000
//! cargo bench -p waypost-microbench -- related --json
//! ```

mod filters;
pub mod related;

use waypost_bench::Figures;

#[derive(clap::Parser)]
pub struct Microbench {
    /// With none, each runs at its default size
    #[command(subcommand)]
    name: Option<Name>,
    /// Print one JSON object for each benchmark
    #[arg(long, global = true)]
    pub json: bool,
    /// `cargo bench` passes it
    #[arg(long, global = true, hide = true)]
    bench: bool,
}

#[derive(clap::Parser)]
enum Name {
    /// The subscription index, beside a scan and the a-tree crate. It matches the publications in each of four turns
    Filters(filters::Index),
    /// Recommendations beside an exact scan, and new texts matched against many profiles
    Related(waypost_bench::related::Related),
}

impl Microbench {
    pub fn run(self) -> impl Iterator<Item = anyhow::Result<Figures>> {
        let all = || Vec::from(["filters", "related"].map(|name| clap::Parser::parse_from(["microbench", name])));
        self.name.map_or_else(all, |name| vec![name]).into_iter().map(|name| match name {
            Name::Filters(index) => index.run(),
            Name::Related(sizes) => related::run(&sizes),
        })
    }
}
