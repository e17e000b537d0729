//! A node's children along one axis: one for each token, and one for each cell of ranges.

use super::{
    Need, Offer, Step, Token,
    axes::AxisId,
    cells::{Cell, Cells},
    node::{EntryId, Node},
    table::Table,
};

pub(super) struct Branch {
    pub axis: AxisId,
    pub children: Table<Node>,
    cells: Cells,
}

impl Branch {
    pub fn new(axis: AxisId) -> Self {
        Self { axis, children: Table::default(), cells: Cells::default() }
    }

    /// Gives each child that an entry with this need belongs in.
    pub fn file(&mut self, need: &Need, mut each: impl FnMut(&mut Node)) {
        if let Need::Between(low, high) = *need {
            let cell = Cell::of(low, high);
            self.cells.insert(cell);
            each(self.children.get_or_default(cell.key()));
        }
        need.tokens().iter().for_each(|token| each(self.children.get_or_default(token.key())));
    }

    /// Removes an entry. Returns whether that left the branch empty.
    pub fn remove(&mut self, id: EntryId, need: &Need, rest: &[Step]) -> bool {
        let mut remove_under = |key| self.children.remove_if(key, |child| child.remove(id, rest));
        if let Need::Between(low, high) = *need
            && remove_under(Cell::of(low, high).key())
        {
            self.cells.remove(Cell::of(low, high));
        }
        need.tokens().iter().for_each(|token| _ = remove_under(token.key()));
        self.children.count() == 0
    }

    /// Gives the keys of the children that the offer leads to, and some that have no child.
    pub fn keys_for(&self, offer: &Offer, mut each: impl FnMut(u64)) {
        if let Some((from, to)) = offer.span {
            self.cells.overlapping(from, to, |cell| each(cell.key()));
        } else if offer.tokens.len() <= self.children.count() {
            offer.tokens.iter().map(Token::key).for_each(each);
        } else {
            self.children
                .keys()
                .filter(|key| offer.tokens.binary_search_by_key(key, Token::key).is_ok())
                .for_each(each);
        }
    }
}
