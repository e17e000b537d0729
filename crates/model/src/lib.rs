//! What a space stores, as tagged plain data. Internal to Waypost.
