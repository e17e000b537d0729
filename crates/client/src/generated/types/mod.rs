// Generated from sdk/openapi.json by tools/sdk-generator. Do not edit.

mod attachments;
mod audit;
mod channels;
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

pub use attachments::*;
pub use audit::*;
pub use channels::*;
pub use feedback::*;
pub use groups::*;
pub use imports::*;
pub use inbox::*;
pub use locations::*;
pub use places::*;
pub use publications::*;
pub use recommendations::*;
pub use search::*;
pub use server::*;
pub use spaces::*;
pub use subscriptions::*;
pub use users::*;
