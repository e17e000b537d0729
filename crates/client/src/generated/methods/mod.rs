// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

mod attachments;
mod audit;
mod backup;
mod channels;
mod export;
mod feedback;
mod groups;
mod imports;
mod inbox;
mod locations;
mod places;
mod publications;
mod recommendations;
mod search;
mod server;
mod spaces;
mod subscriptions;
mod users;
