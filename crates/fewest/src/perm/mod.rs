//! Permutation puzzles.

mod deep;
mod definition;
mod error;
mod explore;
mod facelets;
mod group;
mod metric;
mod notation;
mod quick;
mod read;
#[cfg(test)]
mod samples;
mod search;
mod sequences;
mod space;
mod symmetry;
#[cfg(test)]
mod testing;
mod transform;
