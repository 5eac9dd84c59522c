//! Making the window itself, and scaling its controls.

use std::time::Duration;

use anyhow::{Context, Result};
use winit::{
    dpi::LogicalSize,
    event_loop::ActiveEventLoop,
    window::{Fullscreen, Icon, Window},
};

use super::Options;

const OPENING_SIZE: LogicalSize<f64> = LogicalSize::new(1280.0, 800.0);
const TASKBAR_HEIGHT: f64 = 48.0;
/// The controls are laid out for sizes between these, and scaled to suit any other.
const LAYOUT_SIZES: [[f32; 2]; 2] = [[800.0, 600.0], [2200.0, 1300.0]];

fn icon() -> Option<Icon> {
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(include_bytes!("../../assets/petri.png"))).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let frame = reader.next_frame(&mut pixels).ok()?;
    Icon::from_rgba(pixels, frame.width, frame.height).ok()
}

/// It is hidden at first, because a screen reader must be connected before it shows.
pub fn create(event_loop: &ActiveEventLoop, options: &Options) -> Result<Window> {
    let monitor = match options.monitor {
        None | Some(0) => event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next()),
        Some(number) => Some(event_loop.available_monitors().nth(number - 1).with_context(|| {
            format!("there is no monitor {number}; choose one from 1 to {}", event_loop.available_monitors().count())
        })?),
    };
    let screen = monitor.as_ref().map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let screen = screen.filter(|screen| screen.width >= 320.0).unwrap_or(OPENING_SIZE);
    let mut attributes = Window::default_attributes()
        .with_title("Petri")
        .with_window_icon(icon())
        .with_visible(false)
        .with_inner_size(LogicalSize::new(OPENING_SIZE.width.min(screen.width), OPENING_SIZE.height.min(screen.height)))
        .with_min_inner_size(LogicalSize::new(320.0, 240.0));
    // The desktop entry is matched by this name, on X11 and on Wayland.
    #[cfg(target_os = "linux")]
    {
        attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "petri", "petri");
    }
    if let Some(monitor) = monitor.as_ref().filter(|_| options.monitor.is_some() || options.full_screen) {
        attributes = attributes.with_position(monitor.position());
    }
    if options.full_screen {
        // Without a window manager, only the size has any effect.
        attributes = attributes.with_inner_size(screen).with_fullscreen(Some(Fullscreen::Borderless(monitor)));
    }
    event_loop.create_window(attributes).ok().context("the display would not open a window")
}

pub fn show(window: &Window) {
    window.set_visible(true);
    // Windows does not shrink a window to fit, and on a small screen would leave the status bar out of sight.
    if cfg!(windows) && window.fullscreen().is_none() && reaches_the_taskbar(window) {
        window.set_maximized(true);
    }
}

fn reaches_the_taskbar(window: &Window) -> bool {
    let (Some(monitor), Ok(corner)) = (window.current_monitor(), window.outer_position()) else { return false };
    let bottom = f64::from(corner.y - monitor.position().y) + f64::from(window.outer_size().height);
    bottom > f64::from(monitor.size().height) - TASKBAR_HEIGHT * monitor.scale_factor()
}

pub fn set_full_screen(window: &Window, on: bool, monitor: Option<usize>) {
    if on && monitor.is_none() && window.fullscreen().is_some() {
        return;
    }
    window.set_fullscreen(
        on.then(|| Fullscreen::Borderless(monitor.and_then(|index| window.available_monitors().nth(index)))),
    );
}

/// The time between refreshes that the window's monitor states, or that of 60 Hz if it states nothing credible.
pub fn refresh_interval(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 24_000).unwrap_or(60_000)
}

/// In steps, so that resizing seldom redraws the fonts.
pub fn zoom_factor(window: &Window) -> f32 {
    let size = window.inner_size().to_logical::<f32>(window.scale_factor());
    let [small, large] = LAYOUT_SIZES.map(|[width, height]| (size.width / width).min(size.height / height));
    if small < 1.0 { ((small * 10.0).floor() / 10.0).max(0.4) } else { ((large * 4.0).ceil() / 4.0).max(1.0) }
}
