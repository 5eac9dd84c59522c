//! The window: winit's loop, which wires the app to the controls, the document, the GPU and the platform.

mod autosave;
mod boards;
mod drivers;
mod graphics;
mod jobs;
mod open_window;
mod pacing;
mod photographer;
mod refresh;
mod renderers;
mod restraint;
mod tasks;
mod window;
mod worker;

use std::time::Duration;

use anyhow::{Result, anyhow};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    window::WindowId,
};

pub use drivers::Drivers;
pub use worker::Ending;

use self::open_window::OpenWindow;
use crate::{
    app::Command,
    collection::Collection,
    document::Speed,
    guard,
    platform::{Slot, signals},
    render::Theme,
    show::Show,
    world::Moment,
};

pub struct Options {
    /// Without a board, the window opens on the start screen.
    pub board: Option<Moment>,
    /// The save that the board continues.
    pub slot: Option<Slot>,
    /// To be shown beside the start screen.
    pub collection: Option<Collection>,
    pub drivers: Drivers,
    pub play: bool,
    /// It is played in place of all else, and nothing is saved.
    pub show: Option<Show>,
    pub locked: bool,
    pub speed: Option<Speed>,
    pub theme: Option<Theme>,
    pub full_screen: bool,
    pub monitor: Option<usize>,
    pub quit_after: Option<Duration>,
}

/// How the window was left.
pub struct Closing {
    pub ending: Ending,
    pub frames: u64,
    pub longest_frame: Duration,
    pub scenes: Option<u64>,
    /// A problem that the window had no time to show, such as a failed last save.
    pub warning: Option<String>,
}

/// What other threads send to the loop.
enum Wake {
    /// The document, the shader compiler, the saver or the speaker has news.
    News,
    Command(Command),
    /// The system wants the program to end, which even a locked show does.
    Stop,
    Task(tasks::Finished),
    AccessKit(egui_winit::accesskit_winit::Event),
}

impl From<egui_winit::accesskit_winit::Event> for Wake {
    fn from(event: egui_winit::accesskit_winit::Event) -> Self {
        Self::AccessKit(event)
    }
}

type Proxy = winit::event_loop::EventLoopProxy<Wake>;

fn waker(proxy: &Proxy) -> impl Fn() + Send + Sync + 'static {
    let proxy = proxy.clone();
    move || drop(proxy.send_event(Wake::News))
}

/// winit makes windows only from within its loop, so the window opens and closes there.
struct Handler {
    proxy: Proxy,
    options: Option<Options>,
    window: Option<OpenWindow>,
    result: Option<Result<Closing>>,
}

impl Handler {
    fn with_window(&mut self, event_loop: &ActiveEventLoop, work: impl FnOnce(&mut OpenWindow) -> Result<()>) {
        let Some(window) = &mut self.window else { return };
        let worked = work(window).or_else(|error| window.survive(event_loop, error));
        if worked.is_err() || window.wants_to_quit() {
            self.close(worked);
            event_loop.exit();
        }
    }

    /// The document's own error, if it has one, is the better explanation.
    fn close(&mut self, worked: Result<()>) {
        if let Some(window) = self.window.take() {
            self.result = Some(window.close().and_then(|closing| worked.map(|()| closing)));
        }
    }
}

impl ApplicationHandler<Wake> for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.options.take().map(|options| OpenWindow::open(event_loop, options, &self.proxy)) {
            Some(Ok(window)) => self.window = Some(window),
            Some(Err(error)) => {
                self.result = Some(Err(error));
                event_loop.exit();
            }
            None => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.with_window(event_loop, |window| window.window_event(&event));
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        self.with_window(event_loop, |window| window.wake(wake));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with_window(event_loop, |window| window.schedule().map(|flow| event_loop.set_control_flow(flow)));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.close(Ok(()));
    }
}

const NO_DISPLAY: &str = "cannot open a window, because no display could be reached. Run Petri on a desktop (on Linux, \
    DISPLAY or WAYLAND_DISPLAY must name one, and libxcursor1, libxi6, libx11-xcb1 and libxkbcommon-x11-0 must be \
    installed), or use `petri run`, which needs no display";

/// Returns when the window has closed and the board has been saved.
pub fn run(options: Options) -> Result<Closing> {
    let mut builder = EventLoop::with_user_event();
    // That menu's Quit and Hide would get past the lock.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, !options.locked);
    // winit's own message is about its source code. It also panics if a library that it loads is missing.
    let built = guard::catching(|| builder.build().inspect_err(|error| log::error!("{error}")).ok());
    let event_loop = built.flatten().ok_or(anyhow!(NO_DISPLAY))?;

    let proxy = event_loop.create_proxy();
    let on_signal = proxy.clone();
    signals::on_stop_request(move || drop(on_signal.send_event(Wake::Stop)))?;
    #[cfg(windows)]
    {
        let on_logoff = proxy.clone();
        crate::platform::logoff::on_notice(move || drop(on_logoff.send_event(Wake::Stop)))?;
    }
    let mut handler = Handler { proxy, options: Some(options), window: None, result: None };
    let ran = event_loop.run_app(&mut handler);
    handler.close(Ok(()));
    ran.map_err(|_| anyhow!("the connection to the display was lost"))?;
    handler.result.unwrap_or(Err(anyhow!(NO_DISPLAY)))
}
