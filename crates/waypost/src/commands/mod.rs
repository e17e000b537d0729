//! The small commands: each is one or two calls to a server.

mod address;
mod alerts;
mod app;
mod audit;
mod channel;
mod cluster;
mod comment;
mod context;
mod deliveries;
mod device;
mod explain;
pub mod fields;
mod history;
mod inbox;
mod keys;
mod link;
mod location;
mod moderation;
mod movement;
mod phone;
mod place;
mod publish;
mod query;
mod records;
mod related;
mod saving;
mod select;
mod shape;
mod share;
mod source;
mod space;
mod stats;
mod subscribe;
mod subscription_types;
pub mod timing;
mod token;
mod tour;
mod user;

#[derive(clap::Subcommand)]
pub enum Call {
    /// Make, list and delete spaces
    Space(space::Space),
    /// Make, list and delete places, and see who is in one
    Place(place::Place),
    /// Make, list and delete users
    User(user::User),
    /// Make, list and revoke a user's tokens
    Token(token::Token),
    /// List what the administrator and services did to users, roles and tokens
    Audit(audit::Audit),
    /// Set up a phone app to report where a user is
    Phone(phone::Phone),
    /// Rank the phones and trackers that report for one user
    Device(device::Device),
    /// Have a user's notifications sent to a phone, a mailbox or a webhook
    Channel(channel::Channel),
    /// Make the keys that encrypt the data, and move to a new one
    Keys(keys::Keys),
    /// See, drain and balance a cluster, and move data into and out of one
    Cluster(cluster::Cluster),
    /// Choose who may see where a user is
    Share(share::Share),
    /// Make, list and revoke links that show a user to someone who has no account
    Link(link::Link),
    /// Leave a publication in some places or an area, or broadcast it
    Publish(publish::Publish),
    /// Delete a publication
    Unpublish(publish::Unpublish),
    /// Call a publication off, send the all-clear, and keep its record
    Cancel(publish::Cancel),
    /// List the alerts that are in force for a user
    Alerts(alerts::Alerts),
    /// Estimate how many people an alert in an area would concern
    Estimate(alerts::Estimate),
    /// List or count who got a publication, and by which channels
    Deliveries(deliveries::Deliveries),
    /// Save, list and delete the addresses for which a user gets alerts
    Address(address::Address),
    /// Have the server poll a feed of CAP alerts, and see its health
    Source(source::Source),
    /// Write, list and delete comments on a publication
    Comment(comment::Comment),
    /// Report a publication or a comment to staff, and list or dismiss such reports
    Flag(moderation::Flag),
    /// List and approve the publications that are held for review
    Review(moderation::Review),
    /// Stop getting a member's publications and comments
    Block(moderation::Block),
    /// Stop a member from posting, and list or lift bans
    Ban(moderation::Ban),
    /// Make, list and delete tours
    Tour(tour::Tour),
    /// Show or set the name, logo, color, languages and screens of the visitor's app
    App(app::App),
    /// Count the visits to each place, by hour or by day
    Stats(stats::Stats),
    /// Ask to be told of content, of people coming and going, of a gathering, or of a state such as speeding
    Subscribe(subscribe::Subscribe),
    /// List a user's subscriptions, or the shared ones
    Subscriptions(subscribe::Subscriptions),
    /// List the people of whom a user's state subscriptions hold now
    States(subscribe::States),
    /// Delete a subscription
    Unsubscribe(subscribe::Unsubscribe),
    /// Report where a user is, and print what they are told there
    Move(movement::Move),
    /// Ask where a user is or was, or find users by distance, area or filter
    Where(location::Where),
    /// List a user's past fixes, or write them as GPX, GeoJSON or CSV
    Track(history::Track),
    /// List where a user stood still
    Stops(history::Stops),
    /// List a user's trips between stops, with their distances
    Trips(history::Stops),
    /// List past visits to places, as a timesheet
    Visits(history::Visits),
    /// Read or set what a user reports of themself, for filters to use
    Context(context::Context),
    /// Search the live publications, or sum them up
    Query(query::Query),
    /// Like or dislike a publication
    Rate(related::Rate),
    /// List what is close to a user's likes, or to one publication, and say why
    Recommend(related::Recommend),
    /// Show or reset what a user's recommendations go by
    Profile(related::Profile),
    /// Read or follow a user's notifications
    Inbox(inbox::Inbox),
    /// Ask why a user did or did not get a publication
    Explain(explain::Explain),
}

impl Call {
    pub async fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Space(command) => command.run().await,
            Self::Place(command) => command.run().await,
            Self::User(command) => command.run().await,
            Self::Token(command) => command.run().await,
            Self::Audit(command) => command.run().await,
            Self::Phone(command) => command.run().await,
            Self::Channel(command) => command.run().await,
            Self::Keys(command) => command.run().await,
            Self::Cluster(command) => command.run().await,
            Self::Share(command) => command.run().await,
            Self::Publish(command) => command.run().await,
            Self::Unpublish(command) => command.run().await,
            Self::Cancel(command) => command.run().await,
            Self::Alerts(command) => command.run().await,
            Self::Estimate(command) => command.run().await,
            Self::Deliveries(command) => command.run().await,
            Self::Address(command) => command.run().await,
            Self::Source(command) => command.run().await,
            Self::Comment(command) => command.run().await,
            Self::Flag(command) => command.run().await,
            Self::Review(command) => command.run().await,
            Self::Block(command) => command.run().await,
            Self::Ban(command) => command.run().await,
            Self::Tour(command) => command.run().await,
            Self::App(command) => command.run().await,
            Self::Stats(command) => command.run().await,
            Self::Subscribe(command) => command.run().await,
            Self::Subscriptions(command) => command.run().await,
            Self::Unsubscribe(command) => command.run().await,
            Self::Move(command) => command.run().await,
            Self::Where(command) => command.run().await,
            Self::Track(command) => command.run().await,
            Self::Stops(command) => command.run().await,
            Self::Trips(command) => command.run_trips().await,
            Self::Visits(command) => command.run().await,
            Self::States(command) => command.run().await,
            Self::Link(command) => command.run().await,
            Self::Device(command) => command.run().await,
            Self::Context(command) => command.run().await,
            Self::Explain(command) => command.run().await,
            Self::Query(command) => command.run().await,
            Self::Rate(command) => command.run().await,
            Self::Recommend(command) => command.run().await,
            Self::Profile(command) => command.run().await,
            Self::Inbox(command) => command.run().await,
        }
    }
}
