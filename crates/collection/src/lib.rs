//! Reads a museum's collection export. Internal to Waypost.
