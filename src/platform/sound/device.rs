//! The system's default audio output.

use std::{
    num::NonZero,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use rodio::{DeviceSinkBuilder, MixerDeviceSink, buffer::SamplesBuffer, cpal};

use super::synthesis::SAMPLES_PER_SECOND;

pub struct Device {
    sink: MixerDeviceSink,
    lost: Arc<AtomicBool>,
}

impl Device {
    pub fn open() -> Result<Self, String> {
        // ALSA would otherwise fill standard error with complaints about each card that it cannot find.
        #[cfg(target_os = "linux")]
        alsa::Output::local_error_handler().ok();

        let lost = Arc::new(AtomicBool::new(false));
        let on_error = {
            let lost = lost.clone();
            move |error: cpal::Error| {
                if matches!(error.kind(), cpal::ErrorKind::DeviceNotAvailable | cpal::ErrorKind::StreamInvalidated) {
                    lost.store(true, Ordering::Relaxed);
                }
            }
        };
        let mut sink = DeviceSinkBuilder::from_default_device()
            .and_then(|builder| builder.with_error_callback(on_error).open_sink_or_fallback())
            .inspect_err(|error| log::info!("no audio output: {error:?}"))
            .map_err(|_| "No audio device could be opened")?;
        sink.log_on_drop(false);
        Ok(Self { sink, lost })
    }

    /// Whether it has gone since it was opened, as unplugged headphones do.
    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }

    pub fn play(&self, samples: Vec<f32>) {
        if let Some(rate) = NonZero::new(SAMPLES_PER_SECOND) {
            self.sink.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, rate, samples));
        }
    }
}
