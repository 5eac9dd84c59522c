//! Stands in for the audio output in a build without the `sound` feature.

pub enum Device {}

impl Device {
    pub fn open() -> Result<Self, String> {
        Err("This copy was built with no audio support".to_owned())
    }

    pub fn is_lost(&self) -> bool {
        match *self {}
    }

    pub fn play(&self, _samples: Vec<f32>) {
        match *self {}
    }
}
