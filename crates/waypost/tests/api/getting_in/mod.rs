//! People whom no service has enrolled, and groups that none has made.

mod groups;
mod guests;
mod jwt;
