//! Hints to the processor and the operating system. They change no result, but at a million balls they decide the
//! speed.
#![allow(unsafe_code)]

/// Starts loading `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it neither reads for the program nor faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(value.cast());
    }
    let _ = value;
}

/// Creates an empty list with room for `capacity` items, and asks the system to back it with huge pages. With small
/// pages, translating an address in a table of 64 MB costs more than reading from it.
pub fn with_huge_pages<T>(capacity: usize) -> Vec<T> {
    let list = Vec::<T>::with_capacity(capacity);
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = list.as_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let length = (capacity * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range lies inside the list's allocation, and this advice leaves its content alone.
            unsafe { libc::madvise(start.add(skipped).cast_mut().cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    list
}

/// Collects `items` into a list [`with_huge_pages`].
pub fn table<T>(items: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let mut list = with_huge_pages(items.len());
    list.extend(items);
    list
}

/// Asks the allocator to keep freed memory for reuse. Each step of a large set frees megabytes, and takes them again at
/// once. If they went back to the system in between, a tenth of the time would go to page faults.
pub fn keep_freed_memory() {
    // Once glibc has freed a block of up to 32 MiB, it keeps twice that much. The block itself is never touched.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        static ONCE: std::sync::Once = std::sync::Once::new();
        ONCE.call_once(|| drop(std::hint::black_box(Vec::<u8>::with_capacity(31 << 20))));
    }
}
