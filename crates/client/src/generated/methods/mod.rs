// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

mod app;
mod attachments;
mod audit;
mod backup;
mod bans;
mod batch;
mod cap;
mod channels;
mod estimate;
mod export;
mod feedback;
mod flags;
mod groups;
mod imports;
mod inbox;
mod locations;
mod places;
mod publications;
mod recommendations;
mod search;
mod server;
mod sources;
mod spaces;
mod subscriptions;
mod tours;
mod users;
