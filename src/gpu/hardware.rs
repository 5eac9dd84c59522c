//! What we know of each kind of GPU before trying it.

use std::str::FromStr;

use wgpu::{Backend, DeviceType};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vendor {
    Amd,
    Intel,
    Nvidia,
    Apple,
}

impl Vendor {
    pub const ALL: [Self; 4] = [Self::Amd, Self::Intel, Self::Nvidia, Self::Apple];

    /// The name, and the number on the PCI bus.
    fn marks(self) -> (&'static str, u32) {
        match self {
            Self::Amd => ("amd", 0x1002),
            Self::Intel => ("intel", 0x8086),
            Self::Nvidia => ("nvidia", 0x10DE),
            Self::Apple => ("apple", 0x106B),
        }
    }

    /// Metal gives no number, only a name.
    fn of(number: u32, adapter: &str) -> Option<Self> {
        let by_number = Self::ALL.into_iter().find(|vendor| vendor.marks().1 == number);
        by_number.or_else(|| adapter.split(|letter: char| !letter.is_alphabetic()).next()?.parse().ok())
    }
}

impl FromStr for Vendor {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.into_iter().find(|vendor| text.eq_ignore_ascii_case(vendor.marks().0));
        named.ok_or("write amd, intel, nvidia or apple")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Software,
    /// Also any adapter that does not say.
    Integrated,
    Discrete,
}

/// How a compute shader reads the board. `shaders/shared/sampled.wgsl` and `shaders/shared/stored.wgsl` say why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    Sampled,
    Stored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hardware {
    pub vendor: Option<Vendor>,
    pub class: Class,
    pub reading: Reading,
}

impl Hardware {
    pub fn of(info: &wgpu::AdapterInfo) -> Self {
        let class = match info.device_type {
            DeviceType::Cpu => Class::Software,
            DeviceType::DiscreteGpu => Class::Discrete,
            _ => Class::Integrated,
        };
        let is_software = class == Class::Software;
        let vendor = if is_software { None } else { Vendor::of(info.vendor, &info.name) };
        let reading = if is_software && info.backend != Backend::Dx12 { Reading::Stored } else { Reading::Sampled };
        Self { vendor, class, reading }
    }

    /// The commonest GPU of a vendor, or a graphics card of no known make.
    pub fn typical(vendor: Option<Vendor>) -> Self {
        let is_integrated = matches!(vendor, Some(Vendor::Intel | Vendor::Apple));
        let class = if is_integrated { Class::Integrated } else { Class::Discrete };
        Self { vendor, class, reading: Reading::Sampled }
    }

    /// The invocations that keep a large GPU of this class busy.
    pub fn wanted_invocations(self) -> u32 {
        match self.class {
            Class::Software => 64,
            Class::Integrated => 1 << 13,
            Class::Discrete => 1 << 16,
        }
    }

    /// The cell updates in one submission: about a tenth of a second on a slow adapter of this class.
    pub fn submission_updates(self) -> u64 {
        match self.class {
            Class::Software => 1 << 30,
            Class::Integrated => 1 << 33,
            Class::Discrete => 1 << 35,
        }
    }

    /// A guess at how fast it copies one texture to a new one.
    pub fn copied_bytes_per_second(self) -> f64 {
        match self.class {
            Class::Software => 1e9,
            Class::Integrated => 1e10,
            Class::Discrete => 1e11,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vendor_is_known_by_its_number_or_else_by_the_start_of_the_name() {
        for (number, adapter, vendor) in [
            (0x10DE, "Quadro P400", Some(Vendor::Nvidia)),
            (0x1002, "Radeon RX 580 Series", Some(Vendor::Amd)),
            (0, "Apple M2 Pro", Some(Vendor::Apple)),
            (0, "Intel(R) Iris(TM) Plus Graphics", Some(Vendor::Intel)),
            (0, "AMD Radeon Pro 5500M", Some(Vendor::Amd)),
            (0x5143, "Adreno (TM) 740", None),
        ] {
            assert_eq!(Vendor::of(number, adapter), vendor, "{adapter}");
        }
    }
}
