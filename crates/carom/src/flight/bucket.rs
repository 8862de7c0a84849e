//! A list of events, stored in blocks of one size. Hundreds of lists that each grew by doubling would fragment the
//! allocator's memory, which doubles the memory used for a million balls.

use super::event::Event;

const BLOCK: usize = 512;

#[derive(Clone, Debug, Default)]
pub struct Bucket {
    /// The block being filled, which has the newest events. Its memory is kept when the bucket is emptied.
    open: Vec<Event>,
    full: Vec<Vec<Event>>,
}

impl Bucket {
    #[inline(always)]
    pub fn push(&mut self, event: Event) {
        if self.open.len() == BLOCK {
            self.close_block();
        }
        self.open.push(event);
    }

    #[inline(never)]
    fn close_block(&mut self) {
        self.full.push(std::mem::replace(&mut self.open, Vec::with_capacity(BLOCK)));
    }

    pub fn is_empty(&self) -> bool {
        self.open.is_empty()
    }

    pub fn move_to(&mut self, other: &mut Self) {
        other.full.append(&mut self.full);
        self.open.drain(..).for_each(|event| other.push(event));
    }

    pub fn into_blocks(mut self) -> Vec<Vec<Event>> {
        self.full.push(self.open);
        self.full
    }

    /// Returns all events in one list, which the caller must empty. That list is `spare` if they fill several blocks.
    pub fn in_one_list<'a>(&'a mut self, spare: &'a mut Vec<Event>) -> &'a mut Vec<Event> {
        if self.full.is_empty() {
            return &mut self.open;
        }
        self.full.drain(..).for_each(|block| spare.extend(block));
        spare.append(&mut self.open);
        spare
    }
}
