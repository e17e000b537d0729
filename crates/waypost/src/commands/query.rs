use crate::connection::Connection;

#[derive(clap::Args)]
pub struct Query {
    #[command(flatten)]
    connection: Connection,
}

impl Query {
    pub async fn run(self) -> anyhow::Result<()> {
        let items = self.connection.client()?.query_items(&Default::default()).await?;
        items.iter().try_for_each(crate::terminal::say_json)
    }
}
