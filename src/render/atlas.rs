//! Packing small pictures into shared pages. A view of hundreds of chunks then changes texture only a few times.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use etagere::{AllocId, AtlasAllocator, size2};
use glam::IVec2;

/// With a width that is a power of two, a software adapter would find every row on the same lines of its cache.
const PAGE: IVec2 = IVec2::new(1048, 1048);
/// A larger picture gets a texture of its own.
const MOST_PACKED_PIXELS: i32 = 260 * 260;

struct Page<T> {
    texture: Arc<T>,
    places: Mutex<AtlasAllocator>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A picture's part of a page. Dropping it frees that part, and a page goes with its last one.
pub struct Place<T> {
    page: Arc<Page<T>>,
    id: AllocId,
    pub corner: IVec2,
}

impl<T> Place<T> {
    pub fn texture(&self) -> &Arc<T> {
        &self.page.texture
    }
}

impl<T> Drop for Place<T> {
    fn drop(&mut self) {
        locked(&self.page.places).deallocate(self.id);
    }
}

pub struct Atlas<T>(Mutex<Vec<Weak<Page<T>>>>);

impl<T> Default for Atlas<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Atlas<T> {
    /// Finds room for a picture, unless it is too large. `make` is given the size of a new page, if one is needed.
    pub fn place(&self, size: IVec2, make: impl FnOnce(IVec2) -> T) -> Option<Place<T>> {
        if size.element_product() > MOST_PACKED_PIXELS || size.cmpgt(PAGE).any() {
            return None;
        }
        let place_on = |page: Arc<Page<T>>| {
            let found = locked(&page.places).allocate(size2(size.x, size.y))?;
            Some(Place { page, id: found.id, corner: found.rectangle.min.to_array().into() })
        };
        let mut pages = locked(&self.0);
        pages.retain(|page| page.strong_count() > 0);
        // The oldest pages fill first, so that the newest can empty.
        pages.iter().filter_map(Weak::upgrade).find_map(place_on).or_else(|| {
            let places = AtlasAllocator::new(size2(PAGE.x, PAGE.y)).into();
            let page = Arc::new(Page { texture: make(PAGE).into(), places });
            pages.push(Arc::downgrade(&page));
            place_on(page)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_pictures_share_a_page_without_overlapping_and_their_room_is_used_again() {
        let atlas = Atlas::default();
        let size = IVec2::splat(130);
        let mut places = Vec::from_iter((0..40).map(|number| atlas.place(size, |_| number).unwrap()));
        for (index, place) in places.iter().enumerate() {
            let overlaps = |other: &Place<i32>| (other.corner - place.corner).abs().cmplt(size).all();
            assert!(**place.texture() == 0 && !places[..index].iter().any(overlaps));
        }
        for _ in 0..200 {
            places.remove(0);
            places.push(atlas.place(size, |_| panic!("a freed place was not used again")).unwrap());
        }
        assert!(atlas.place(IVec2::splat(514), |_| 1).is_none());
        let page = Arc::downgrade(places[0].texture());
        places.clear();
        assert!(page.upgrade().is_none());
    }
}
