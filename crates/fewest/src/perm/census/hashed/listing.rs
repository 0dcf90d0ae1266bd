//! Some states of a hash set's last layer, whatever the order in which the threads found them.

use std::collections::BinaryHeap;

use super::classes::ImageScratch;
use super::{Hashed, lock};
use crate::perm::census::quota::Quota;
use crate::perm::census::row_set::hash;
use crate::perm::space::State;
use crate::runtime::limits::Watch;
use crate::runtime::stop::Stop;

impl Hashed<'_> {
    /// Every state gets a weight, random if there is a seed, and the lightest are taken.
    pub(super) fn select(&self, quota: Quota, watch: &Watch) -> Result<Vec<State>, Stop> {
        let stripes: Vec<_> = self.stripes.iter().map(lock).collect();
        let keys = stripes.iter().flat_map(|s| s.last.clone().map(|number| s.states.row(number)));
        let images = self.classes.as_ref().map_or(1, |classes| classes.order);
        let mut lightest = BinaryHeap::new();
        for (number, key) in keys.enumerate() {
            if number % 256 == 0 {
                watch.poll()?;
            }
            let (mixed, mut members) = (hash(key), None);
            for image in 0..images {
                let weight = quota.seed.map_or(0, |seed| hash(&[seed, mixed, image as u64, 0]));
                let is_full = lightest.len() == quota.limit;
                if is_full && lightest.peek().is_none_or(|(most, _)| (weight, key, image) > *most) {
                    continue;
                }
                // A state that is several images of its representative counts as the first.
                let members: &Vec<_> = members.get_or_insert_with(|| self.members(key));
                if !members[..image].contains(&members[image]) {
                    lightest.push(((weight, key, image), members[image].clone()));
                    if is_full {
                        lightest.pop();
                    }
                }
            }
        }
        Ok(lightest.into_iter().map(|(_, key)| self.packing.unpack(&key)).collect())
    }

    /// Every image of a key.
    fn members(&self, key: &[u64]) -> Vec<Vec<u64>> {
        let Some(classes) = &self.classes else { return vec![key.to_vec()] };
        let (mut scratch, mut images) =
            (ImageScratch::default(), vec![key.to_vec(); classes.order]);
        classes.read(&self.packing, key, &mut scratch);
        images.iter_mut().enumerate().for_each(|(image, key)| classes.image(image, &scratch, key));
        images
    }
}
