//! The rules: who is told what, and when. Internal to Waypost.
