//! Renders a page of an inbox.

use waypost_api::{
    common::{
        page::FULL_PAGE_BYTES,
        text::{JsonText, Placeholder},
    },
    inbox::notification::{self, MAX_LIST_BYTES, NotificationRenderer},
};
use waypost_model::Refusal;
use waypost_runtime::session::{InboxReader, InboxView};

use super::ApiSession;

/// The usual size of a notification's JSON. The page's other fields take about as much again.
const USUAL_NOTIFICATION_BYTES: usize = 256;

/// The limits on one read of an inbox. A read returns at least one notification, whatever its size.
#[derive(Clone, Copy)]
pub struct PageSize {
    pub count: usize,
    pub bytes: usize,
}

impl PageSize {
    /// The page size for a socket or an event stream. It bounds what a slow reader holds in memory.
    pub const STREAM: Self = Self { count: 256, bytes: 128 << 10 };
    pub const FULL_BYTES: usize = FULL_PAGE_BYTES - MAX_LIST_BYTES;
}

pub struct JsonPage {
    pub fields: notification::InboxPage,
    /// The JSON array that belongs at the placeholder in `fields`.
    pub notifications: JsonText,
    pub has_news: bool,
}

impl ApiSession {
    /// Reads the next page, and moves the reader past it.
    pub async fn next_page(&self, reader: &mut InboxReader, size: PageSize) -> Result<JsonPage, Refusal> {
        let page = reader.read(self, size.count).await?;
        let rendered = self.render_page(&page, size.bytes);
        reader.advance(&page, rendered.fields.next);
        Ok(rendered)
    }

    pub(super) fn render_page(&self, page: &InboxView, max_bytes: usize) -> JsonPage {
        let mut text = JsonText::with_capacity((page.notifications.len() + 1) * USUAL_NOTIFICATION_BYTES);
        text.push(b"[");
        let comma = |text: &mut JsonText, index, _| text.push(if index > 0 { b"," } else { b"" });
        let next = self.write_notifications(page, max_bytes, &mut text, comma, b"");
        text.push(b"]");
        let InboxView { gap, rewound, last_seq, read_seq, .. } = *page;
        let fields = notification::InboxPage { notifications: Placeholder, next, gap, rewound, last_seq, read_seq };
        JsonPage { fields, notifications: text, has_news: page.has_news() }
    }

    /// Writes notifications as JSON until the text reaches `max_bytes`, and returns the `seq` of the last one. `before`
    /// writes each one's prefix, given its index and `seq`.
    pub fn write_notifications(
        &self,
        page: &InboxView,
        max_bytes: usize,
        text: &mut JsonText,
        before: impl Fn(&mut JsonText, usize, u64),
        after: &[u8],
    ) -> u64 {
        let (reader, mut last) =
            (NotificationRenderer { recipient: page.recipient(), render_cache: &self.app().render_cache }, page.start);
        for (index, notification) in page.notifications.iter().enumerate() {
            last = notification.seq;
            before(text, index, last);
            reader.show(notification, text);
            text.push(after);
            if text.size() >= max_bytes {
                break;
            }
        }
        last
    }
}
