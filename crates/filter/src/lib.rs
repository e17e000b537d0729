//! CQL2 text filters. Internal to Waypost.
