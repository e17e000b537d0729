//! The tasks that run for as long as a node does.

pub mod balancer;
pub mod cleanup;
pub mod clock_check;
pub mod rotation;
pub mod supervisor;
pub mod upgrade;
