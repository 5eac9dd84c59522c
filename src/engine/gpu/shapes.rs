//! Which kernel shape a board gets: a forced one, a tuned one, or its vendor's.

use std::{
    io,
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use super::{Shape, untuned};
use crate::{
    engine::Result,
    gpu::{Class, Hardware},
    world::Size,
};

/// Smaller boards are quick enough in any shape.
const LARGE: Size = Size::square(4096);
/// From here on a board fills most GPUs, and other shapes win.
const HUGE: Size = Size::square(8192);

/// A shape, and the cells of the board that it was timed on.
pub type TunedShape = (u64, Shape);

/// Where an adapter's tuning is kept, and who hears of it.
pub trait TuningRecord: Send + Sync {
    /// What was measured with this driver.
    fn recall(&self) -> Vec<TunedShape>;

    /// What was measured with an unknown one. It serves until it has been measured again.
    fn inherited(&self) -> Vec<TunedShape>;

    fn remember(&self, entries: &[TunedShape]) -> io::Result<()>;

    /// A board is about to wait for tuning.
    fn announce(&self);
}

/// Without a record nothing is tuned, since it would be done again at every start.
#[derive(Default)]
pub struct Shapes {
    record: Option<Box<dyn TuningRecord>>,
    tuned: Mutex<Vec<TunedShape>>,
    inherited: Vec<TunedShape>,
    is_tuning: AtomicBool,
    /// Both last until the program ends: no more tuning is tried, and none is used.
    has_given_up: AtomicBool,
    is_set_aside: AtomicBool,
}

impl Shapes {
    pub fn recorded_in(record: impl TuningRecord + 'static) -> Self {
        let tuned = Mutex::new(record.recall());
        Self { tuned, inherited: record.inherited(), record: Some(Box::new(record)), ..Self::default() }
    }

    pub fn is_tuning(&self) -> bool {
        self.is_tuning.load(Ordering::Relaxed)
    }

    /// Goes back to the vendor's shapes, and says whether that is a change.
    pub fn set_tuning_aside(&self) -> bool {
        let has_any = !self.tuned().is_empty() || !self.inherited.is_empty();
        self.has_given_up.store(true, Ordering::Relaxed);
        !self.is_set_aside.swap(true, Ordering::Relaxed) && has_any
    }

    fn tuned(&self) -> MutexGuard<'_, Vec<TunedShape>> {
        self.tuned.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn for_size(&self, hardware: Hardware, size: Size) -> Shape {
        let doublings = |cells: u64| cells.max(1).ilog2().abs_diff(size.cells().ilog2());
        // A board that got the shortest strips did not fill the GPU, so it is a poor guide to a larger one.
        let is_too_small = |&(cells, shape): &TunedShape| cells < size.cells() && shape == shape.with_strip_rows(0);
        let distance = |tuned: &TunedShape| (doublings(tuned.0), is_too_small(tuned));
        let nearest = self.tuned().iter().chain(&self.inherited).copied().min_by_key(distance);
        match nearest.filter(|_| !self.is_set_aside.load(Ordering::Relaxed)) {
            Some((cells, shape)) if doublings(cells) <= 1 => shape,
            // Strips grow and shrink with the board, so that about as many invocations share it.
            Some((cells, shape)) => {
                let rows = u64::from(shape.strip_rows) * size.cells() / cells.max(1);
                let most_rows = shape.strip_rows.max(untuned::most_strip_rows(hardware));
                shape.with_strip_rows(rows.min(most_rows.into()) as u32)
            }
            None => untuned::shape(hardware, size),
        }
    }

    /// Has `tune` measure the size that stands for `size`, if that has yet to be done with this adapter and driver.
    pub(super) fn tune_if_due(
        &self,
        hardware: Hardware,
        size: Size,
        tune: impl FnOnce(Size) -> Result<Shape>,
    ) -> Result<()> {
        let Some((record, trial)) = self.record.as_ref().zip(self.untuned_size(hardware, size)) else { return Ok(()) };
        record.announce();
        self.is_tuning.store(true, Ordering::Relaxed);
        let tuned = tune(trial);
        self.is_tuning.store(false, Ordering::Relaxed);
        match tuned {
            // If it cannot be stored, it still serves until the program ends.
            Ok(shape) => self.adopt(&[(trial.cells(), shape)]).unwrap_or_else(|error| log::warn!("{error}")),
            // The board itself will meet these too, and whoever asked for it knows what to do about them.
            Err(error) if error.is_lack_of_room() || error.is_driver_fault() => {
                log::warn!("tuning was given up: {error}");
                self.has_given_up.store(true, Ordering::Relaxed);
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// The size that stands for `size` in tuning, if that has yet to be done.
    fn untuned_size(&self, hardware: Hardware, size: Size) -> Option<Size> {
        let trial = match hardware.class {
            Class::Software => return None,
            _ if size.cells() < LARGE.cells() || self.has_given_up.load(Ordering::Relaxed) => return None,
            Class::Discrete if size.cells() > HUGE.cells() => Size::square(16_384),
            _ => LARGE,
        };
        self.tuned().iter().all(|&(cells, _)| cells != trial.cells()).then_some(trial)
    }

    /// Uses these from now on, in place of any for the same sizes.
    pub fn adopt(&self, entries: &[TunedShape]) -> io::Result<()> {
        let mut tuned = self.tuned();
        tuned.retain(|(cells, _)| entries.iter().all(|(new, _)| new != cells));
        tuned.extend(entries);
        self.record.as_ref().map_or(Ok(()), |record| record.remember(&tuned))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::{
        engine::{
            Device,
            gpu::{GpuDevice, tests::test_gpu},
        },
        gpu::Vendor,
        rule::Rule,
        world::Bounds,
    };

    #[derive(Clone, Default)]
    struct Record {
        stored: Arc<Mutex<Vec<TunedShape>>>,
        inherited: Vec<TunedShape>,
        announcements: Arc<Mutex<u32>>,
    }

    impl TuningRecord for Record {
        fn recall(&self) -> Vec<TunedShape> {
            self.stored.lock().unwrap().clone()
        }

        fn inherited(&self) -> Vec<TunedShape> {
            self.inherited.clone()
        }

        fn remember(&self, entries: &[TunedShape]) -> io::Result<()> {
            *self.stored.lock().unwrap() = entries.to_vec();
            Ok(())
        }

        fn announce(&self) {
            *self.announcements.lock().unwrap() += 1;
        }
    }

    #[test]
    fn hardware_is_tuned_at_its_first_large_board_and_never_again() {
        let record = Record::default();
        let opened = |class: Class| {
            let mut device = test_gpu();
            device.gpu.hardware.class = class;
            device.shapes = Arc::new(Shapes::recorded_in(record.clone()));
            device
        };
        let tunings = |device: GpuDevice, side: u32| {
            device.verify(Bounds::wrapping(Size::square(side)), Rule::LIFE).unwrap();
            *record.announcements.lock().unwrap()
        };
        assert_eq!(tunings(opened(Class::Software), 4096), 0);
        assert_eq!(tunings(opened(Class::Integrated), 4092), 0);
        assert_eq!(tunings(opened(Class::Integrated).with_shape("2,16,64".parse().unwrap()), 4096), 0);
        assert_eq!(tunings(opened(Class::Integrated), 4096), 1);
        assert_eq!(record.recall(), [(LARGE.cells(), opened(Class::Integrated).shape_for(LARGE))]);
        assert_eq!(tunings(opened(Class::Integrated), 20_000), 1);
    }

    #[test]
    fn the_nearest_tuning_serves_with_its_strips_scaled_and_new_tuning_overrules_old() {
        let inherited = serde_json::from_str(r#"[[1048576,"4,8,32"],[16777216,"8,64,64"]]"#).unwrap();
        let shapes = Shapes::recorded_in(Record { inherited, ..Record::default() });
        let shape = |side: u32| shapes.for_size(Hardware::typical(None), Size::square(side)).to_string();
        assert_eq!([48, 1024, 5000, 8192, 65_536].map(shape), ["4,8,32", "4,8,32", "8,64,64", "8,256,64", "8,512,64"]);
        shapes.adopt(&[(LARGE.cells(), "6,32,64,240".parse().unwrap())]).unwrap();
        assert_eq!([1024, 4096].map(shape), ["4,8,32", "6,32,64,240"]);
    }

    #[test]
    fn an_h100s_tuning_gives_other_sizes_no_strips_that_are_too_long() {
        let measured = [(1024, "4,8,64"), (4096, "6,12,64"), (16_384, "8,72,64")];
        let inherited = measured.map(|(side, shape)| (Size::square(side).cells(), shape.parse().unwrap())).to_vec();
        let shapes = Shapes::recorded_in(Record { inherited, ..Record::default() });
        let hardware = Hardware::typical(Some(Vendor::Nvidia));
        let shape = |side: u32| shapes.for_size(hardware, Size::square(side)).to_string();
        assert_eq!([1024, 2048, 65_536, 131_072].map(shape), ["4,8,64", "6,12,64", "8,256,64", "8,256,64"]);
        assert_eq!(untuned::shape(hardware, Size::square(65_536)).strip_rows, 256);
    }

    #[test]
    fn a_tuned_shape_that_the_driver_refuses_gives_way_to_the_vendors() {
        let (mut device, size) = (test_gpu(), Size::square(64));
        let untuned = device.shape_for(size);
        let impossible = Shape { workgroup_size: 1 << 20, ..untuned };
        device.shapes =
            Arc::new(Shapes::recorded_in(Record { inherited: vec![(4096, impossible)], ..Record::default() }));
        assert_eq!(device.shape_for(size), impossible);
        device.verify(Bounds::wrapping(size), Rule::LIFE).unwrap();
        assert_eq!(device.shape_for(size), untuned);
    }
}
