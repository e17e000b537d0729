//! Line numbers for byte offsets.

/// Counts as it goes, so that numbering every row reads the text once.
pub struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    /// Offsets must not go backwards.
    pub fn line_at(&mut self, offset: usize) -> usize {
        let passed = self.text.get(self.offset..offset).unwrap_or_default();
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count();
        self.offset += passed.len();
        self.line
    }
}

/// The offset of the line after the one that holds `offset`, or the text's length.
pub(super) fn next_line(text: &str, offset: usize) -> usize {
    let rest = text.as_bytes().get(offset..).unwrap_or_default();
    rest.iter().position(|&byte| byte == b'\n').map_or(text.len(), |end| offset + end + 1)
}

/// Whether the line is one of the pair that surrounds text copied from Markdown.
pub(super) fn is_code_fence(line: &str) -> bool {
    line.starts_with("```")
}
