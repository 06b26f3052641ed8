//! rayon's iterators, or with no `threads` feature, plain ones under the same names. It is shared with `tilewright-raster`.

#[cfg(feature = "threads")]
pub use rayon::{current_num_threads, prelude::*};
#[cfg(not(feature = "threads"))]
pub use serial::*;

#[cfg(not(feature = "threads"))]
mod serial {
    use std::slice::{Chunks, ChunksMut, Iter};

    pub fn current_num_threads() -> usize {
        1
    }

    pub trait Serial: IntoIterator + Sized {
        fn into_par_iter(self) -> Self::IntoIter {
            self.into_iter()
        }

        fn par_bridge(self) -> Self::IntoIter {
            self.into_iter()
        }

        fn with_min_len(self, _: usize) -> Self::IntoIter {
            self.into_iter()
        }

        fn map_init<S, T>(
            self,
            init: impl Fn() -> S,
            map: impl Fn(&mut S, Self::Item) -> T,
        ) -> impl Iterator<Item = T> {
            let mut state = init();
            self.into_iter().map(move |item| map(&mut state, item))
        }

        fn try_for_each_init<S, E>(
            self,
            init: impl Fn() -> S,
            each: impl Fn(&mut S, Self::Item) -> Result<(), E>,
        ) -> Result<(), E> {
            self.map_init(init, each).collect()
        }
    }

    impl<I: IntoIterator> Serial for I {}

    pub trait SerialSlice<T>: AsRef<[T]> + AsMut<[T]> {
        fn par_iter(&self) -> Iter<'_, T> {
            self.as_ref().iter()
        }

        fn par_chunks(&self, size: usize) -> Chunks<'_, T> {
            self.as_ref().chunks(size)
        }

        fn par_chunks_mut(&mut self, size: usize) -> ChunksMut<'_, T> {
            self.as_mut().chunks_mut(size)
        }
    }

    impl<T> SerialSlice<T> for [T] {}
}
