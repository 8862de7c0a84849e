//! A list of events in blocks of one size. Hundreds of lists that each grew by doubling would leave the
//! heap full of holes, which with a million balls doubles the memory.

use super::event::Event;

const BLOCK: usize = 512;

#[derive(Clone, Debug, Default)]
pub struct Bucket {
    /// The latest events, up to a block of them. Its memory is kept when the bucket is emptied.
    pub open: Vec<Event>,
    pub full: Vec<Vec<Event>>,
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

    /// Moves all of `events` here.
    #[inline(never)]
    pub fn append(&mut self, events: &mut Vec<Event>) {
        events.iter().for_each(|&event| self.push(event));
        events.clear();
    }
}
