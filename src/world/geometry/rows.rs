//! Walking a rectangle row by row. Composing and baking do little else, and a `flat_map` of two ranges is slower, because it
//! does not know its length.

#[derive(Clone)]
pub(super) struct Rows {
    next: [i32; 2],
    left: i32,
    max: [i32; 2],
}

impl Rows {
    /// From `min` up to, but not including, `max`.
    #[inline]
    pub fn new(min: [i32; 2], max: [i32; 2]) -> Self {
        let first_row = if min[0] < max[0] { min[1] } else { max[1] };
        Self { next: [min[0], first_row], left: min[0], max }
    }
}

impl Iterator for Rows {
    type Item = [i32; 2];

    #[inline]
    fn next(&mut self) -> Option<[i32; 2]> {
        let [x, y] = self.next;
        if y >= self.max[1] {
            return None;
        }
        self.next = if x + 1 < self.max[0] { [x + 1, y] } else { [self.left, y + 1] };
        Some([x, y])
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let [x, y] = self.next;
        let count = match y < self.max[1] {
            true => {
                u64::from(self.max[1].abs_diff(y)) * u64::from(self.max[0].abs_diff(self.left))
                    - u64::from(x.abs_diff(self.left))
            }
            false => 0,
        };
        let count = usize::try_from(count).ok();
        (count.unwrap_or(usize::MAX), count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_what_two_loops_give_and_knows_how_many_are_left() {
        for max in (-3..3).flat_map(|x| (0..5).map(move |y| [x, y])) {
            let expected = Vec::from_iter((1..max[1]).flat_map(|y| (-2..max[0]).map(move |x| [x, y])));
            let mut rows = Rows::new([-2, 1], max);
            for taken in 0..=expected.len() {
                assert_eq!(rows.size_hint(), (expected.len() - taken, Some(expected.len() - taken)));
                assert_eq!(rows.next(), expected.get(taken).copied());
            }
        }
    }
}
