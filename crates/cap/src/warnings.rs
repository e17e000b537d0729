//! Collects warnings, and keeps them short however damaged a message is.

const MAX_WARNINGS: usize = 50;

#[derive(Default)]
pub struct Warnings {
    /// Each text, and how often it came.
    counted: Vec<(String, usize)>,
    left_out: usize,
}

impl Warnings {
    pub fn add(&mut self, text: impl AsRef<str>) {
        let text = text.as_ref();
        if let Some((_, count)) = self.counted.iter_mut().find(|(known, _)| known == text) {
            *count += 1;
        } else if self.counted.len() < MAX_WARNINGS {
            self.counted.push((text.to_owned(), 1));
        } else {
            self.left_out += 1;
        }
    }

    pub fn into_texts(self) -> Vec<String> {
        let shown = |(text, count)| if count > 1 { format!("{text} ({count} times)") } else { text };
        let rest = (self.left_out > 0).then(|| format!("{} more warnings are not shown", self.left_out));
        self.counted.into_iter().map(shown).chain(rest).collect()
    }
}

/// The first few items, and how many more there are.
pub fn listed(items: &[String], separator: &str) -> String {
    const MAX_LISTED: usize = 10;
    let first = items[..items.len().min(MAX_LISTED)].join(separator);
    if items.len() > MAX_LISTED { format!("{first} and {} more", items.len() - MAX_LISTED) } else { first }
}
