//! Sets of mine counts.

/// A bitset of small numbers.
#[derive(Clone, Default)]
pub struct CountSet(Vec<u64>);

impl CountSet {
    pub fn of(numbers: impl Iterator<Item = usize>) -> Self {
        let mut counts = Self::default();
        numbers.for_each(|number| counts.merge_word(number / 64, 1 << (number % 64)));
        counts
    }

    pub fn contains(&self, number: usize) -> bool {
        self.0.get(number / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    pub fn intersects(&self, other: &CountSet) -> bool {
        self.0.iter().zip(&other.0).any(|(ours, theirs)| ours & theirs != 0)
    }

    /// Adds every number of `other`, raised by `mine`, which is 0 or 1.
    pub fn merge_raised(&mut self, other: &CountSet, mine: u8) {
        for (index, word) in other.0.iter().enumerate() {
            self.merge_word(index, word << mine);
            self.merge_word(index + 1, (word >> 63) & u64::from(mine));
        }
    }

    /// Adds every number of `other`, lowered by `mine`, which is 0 or 1.
    pub fn merge_lowered(&mut self, other: &CountSet, mine: u8) {
        for (index, word) in other.0.iter().enumerate() {
            self.merge_word(index, word >> mine);
            if index > 0 {
                self.merge_word(index - 1, (word & u64::from(mine)) << 63);
            }
        }
    }

    /// The memory it takes, in words.
    pub fn words(&self) -> usize {
        self.0.len()
    }

    fn merge_word(&mut self, index: usize, word: u64) {
        if word != 0 {
            self.0.resize(self.0.len().max(index + 1), 0);
            self.0[index] |= word;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_cross_between_words() {
        let members = |set: &CountSet| (0..200).filter(|&n| set.contains(n)).collect::<Vec<_>>();
        let (mut raised, mut lowered) = (CountSet::default(), CountSet::default());
        raised.merge_raised(&CountSet::of([0, 63, 127].into_iter()), 1);
        lowered.merge_lowered(&CountSet::of([0, 64, 128].into_iter()), 1);
        assert_eq!(members(&raised), [1, 64, 128]);
        assert_eq!(members(&lowered), [63, 127]);
    }
}
