//! Permutation puzzles.

mod deep;
mod definition;
mod error;
mod facelets;
mod metric;
mod notation;
mod read;
#[cfg(test)]
mod samples;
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
