//! The HTTP and WebSocket server. Internal to Waypost.
