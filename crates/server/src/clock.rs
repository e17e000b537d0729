use waypost_model::Time;

/// The system's time. The engine keeps its own from going backwards.
pub fn now() -> Time {
    Time(jiff::Timestamp::now().as_microsecond())
}
