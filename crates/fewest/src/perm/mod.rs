//! Permutation puzzles.

mod deep;
mod explore;
mod group;
mod quick;
mod search;
mod sequences;
mod space;
mod symmetry;
#[cfg(test)]
mod testing;
mod transform;
