//! A hash table whose keys are hashes already. Unlike the standard one, it takes one cache miss to look a key up, and
//! can be asked to take that miss early.

pub(super) struct Table<T> {
    /// Open addressing. Empty or a power of two long, and at most half full.
    slots: Box<[Option<(u64, T)>]>,
    count: usize,
}

impl<T: Default> Table<T> {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn keys(&self) -> impl Iterator<Item = u64> {
        self.slots.iter().flatten().map(|(key, _)| *key)
    }

    /// A read of the slot where a look-up starts, to [warm](super::warm) it.
    pub fn peek(&self, key: u64) -> usize {
        usize::from(matches!(self.slots.get(self.wrap(key as usize)), Some(Some(_))))
    }

    pub fn get(&self, key: u64) -> Option<&T> {
        Some(&self.slots.get(self.position(key))?.as_ref()?.1)
    }

    pub fn get_or_default(&mut self, key: u64) -> &mut T {
        if self.get(key).is_none() {
            self.count += 1;
            if self.count * 2 > self.slots.len() {
                self.resize();
            }
        }
        &mut self.slots[self.position(key)].get_or_insert_with(|| (key, T::default())).1
    }

    /// Changes the value, if there is one, and removes it if the change says so. Returns whether it did.
    pub fn remove_if(&mut self, key: u64, change: impl FnOnce(&mut T) -> bool) -> bool {
        let mut position = self.position(key);
        let Some(slot) = self.slots.get_mut(position) else { return false };
        if slot.take_if(|(_, value)| change(value)).is_none() {
            return false;
        }
        self.count -= 1;
        // Those that follow may have been pushed past the slot that is now free.
        position = self.wrap(position + 1);
        while let Some(displaced) = self.slots[position].take() {
            self.place(displaced);
            position = self.wrap(position + 1);
        }
        if self.count * 8 < self.slots.len() {
            self.resize();
        }
        true
    }

    /// The slot of the key, or else the free slot where it would go.
    fn position(&self, key: u64) -> usize {
        let mut position = self.wrap(key as usize);
        while matches!(self.slots.get(position), Some(Some((other, _))) if *other != key) {
            position = self.wrap(position + 1);
        }
        position
    }

    fn wrap(&self, position: usize) -> usize {
        position & self.slots.len().saturating_sub(1)
    }

    fn place(&mut self, entry: (u64, T)) {
        let position = self.position(entry.0);
        self.slots[position] = Some(entry);
    }

    fn resize(&mut self) {
        let slots = (0..(self.count * 2).next_power_of_two()).map(|_| None).collect();
        std::mem::replace(&mut self.slots, slots).into_iter().flatten().for_each(|entry| self.place(entry));
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { slots: Box::default(), count: 0 }
    }
}
