//! The HTTP client behind the command line. Internal to Waypost.
