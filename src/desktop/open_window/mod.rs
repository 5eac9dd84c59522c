//! One open window: events in, and frames out.

mod effects;
mod recovery;

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::Result;
use egui::ViewportId;
use egui_winit::accesskit_winit;
use winit::{
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
    window::Window,
};

use super::{
    Closing, Drivers, Options, Proxy, Wake,
    autosave::Autosave,
    boards,
    graphics::{Controls, Graphics},
    pacing::Pacing,
    photographer::Shown,
    tasks::{Finished, Tasks},
    waker, window,
    worker::Worker,
};
use crate::{
    app::{App, Command, Notice, Performance, Settings, Venue},
    collection::golly_patterns,
    document::{BoardKey, Document, Look, Speed, Status},
    engine::Devices,
    gpu::Gpu,
    platform::{Folders, Saver, Slot, Speaker, Wakefulness, load_settings, load_show},
    render::{Frame, Offscreen},
    rule::Rule,
    show::Draft,
    ui::{Interface, Progress, Surroundings},
    world::{Bounds, Size, Snapshot, World},
};

/// How soon to look again when the GPU or the surface is not ready for a frame.
const RETRY: Duration = Duration::from_millis(2);
const SURFACE_RETRY: Duration = Duration::from_millis(50);
/// Of the board behind the first start screen.
const BLANK_BOUNDS: Bounds = Bounds::wrapping(Size::square(48));

pub struct OpenWindow {
    window: Arc<Window>,
    input: egui_winit::State,
    /// Missing only while a lost GPU is being replaced: a window can have but one surface.
    graphics: Option<Graphics>,
    gpu: Gpu,
    drivers: Drivers,
    proxy: Proxy,
    losses: recovery::Losses,
    pacing: Pacing,
    interface: Interface,
    surroundings: Surroundings,
    app: App,
    shown: Option<Shown>,
    /// What the document's thread was last told of the camera.
    looked_at: Option<(Look, BoardKey)>,
    /// For the work that is done beside the document.
    devices: Devices,
    offscreen: Offscreen,
    worker: Worker,
    tasks: Tasks,
    saver: Option<Arc<Saver>>,
    speaker: Speaker,
    /// For as long as a show plays.
    wakefulness: Option<Wakefulness>,
    /// For the board that is about to be opened from a save.
    continued_slot: Option<Slot>,
    /// `--play` and `--quit-after` both count from the first frame that shows the board.
    at_first_frame: Option<(bool, Option<Duration>)>,
    quit_at: Option<Instant>,
    title: String,
}

impl OpenWindow {
    pub fn open(event_loop: &ActiveEventLoop, mut options: Options, proxy: &Proxy) -> Result<Self> {
        let window = Arc::new(window::create(event_loop, &options)?);
        let (graphics, devices) = Graphics::new(event_loop, window.clone(), &mut options.drivers, false, proxy)?;
        let gpu = graphics.gpu.clone();

        let folders = Folders::usual();
        let (mut settings, warning): (Settings, _) = match &folders {
            Ok(folders) => load_settings(&folders.config),
            Err(error) => (Settings::default(), Some(format!("nothing will be saved: {error}"))),
        };
        // A speed too fast to follow would be a nasty surprise on another day.
        if settings.speed.races() {
            settings.speed = Speed::NORMAL;
        }
        settings.speed = options.speed.unwrap_or(settings.speed);
        settings.theme = options.theme.unwrap_or(settings.theme);
        // The show has no saver, so nothing that a visitor does can reach the owner's boards or settings.
        let folders = folders.ok().filter(|_| options.show.is_none());
        let saver = folders.clone().map(|folders| Arc::new(Saver::new(folders, waker(proxy))));

        let on_start_screen = options.board.is_none() && options.show.is_none();
        let first = match options.board {
            Some(board) => board,
            None => Snapshot::new(World::empty(BLANK_BOUNDS)?, Rule::LIFE, 0).into(),
        };
        if let Some(size) = first.space().size() {
            devices.check_room(size, first.rule())?;
        }
        let status = Status::awaiting(first.space(), first.rule());
        let autosave =
            Autosave::new(saver.clone(), options.slot.unwrap_or_else(Slot::fresh), on_start_screen.then_some(0));
        let mut surroundings = Surroundings {
            monitors: window.available_monitors().count(),
            golly_patterns: golly_patterns(),
            ..Default::default()
        };
        describe_adapter(&mut surroundings, &gpu, &devices);
        let speed = settings.speed;
        let make = move |devices: Devices| Ok(Document::new(devices, first.clone(), speed)?);
        let mut app = App::new(status, settings, on_start_screen);
        options.collection.into_iter().for_each(|collection| app.command(Command::Browse(Arc::new(collection))));
        let kept_show = folders.as_ref().map(|folders| load_show(&folders.config, |path| Draft::read(path).ok()));
        let (draft, show_warning) = kept_show.unwrap_or_default();
        app.editor.draft = draft;
        app.notice = warning.or(show_warning).or(options.drivers.take_explanation()).map(Notice::Problem);
        app.full_screen = options.full_screen;
        if let Some(show) = options.show {
            app.start_show(
                Arc::new(show),
                0,
                Venue::Kiosk { full_screen: options.full_screen, locked: options.locked },
            );
        }

        let mut input = new_input(&window, &gpu);
        input.init_accesskit(event_loop, &window, proxy.clone());
        let pacing = Pacing::new(gpu.candidate.is_software(), window::refresh_interval(&window));
        let mut window = Self {
            input,
            graphics: Some(graphics),
            gpu: gpu.clone(),
            drivers: options.drivers,
            proxy: proxy.clone(),
            losses: Default::default(),
            window,
            pacing,
            interface: Interface::default(),
            surroundings,
            app,
            shown: None,
            looked_at: None,
            devices: devices.clone(),
            offscreen: Offscreen::new(&gpu),
            worker: Worker::start(make, gpu, devices, autosave, waker(proxy))?,
            tasks: Tasks::new(proxy.clone(), folders.map(|folders| folders.data)),
            saver,
            speaker: Speaker::new(waker(proxy)),
            wakefulness: None,
            continued_slot: None,
            at_first_frame: Some((options.play, options.quit_after)),
            quit_at: None,
            title: String::new(),
        };
        if on_start_screen {
            window.list_saves();
        }
        window::show(&window.window);
        window.pacing.want_frame(Duration::ZERO);
        Ok(window)
    }

    pub fn window_event(&mut self, event: &WindowEvent) -> Result<()> {
        match event {
            // egui answers this one with "draw again", which would never end.
            WindowEvent::RedrawRequested => return self.frame(),
            WindowEvent::CloseRequested if self.app.show.as_ref().is_some_and(Performance::is_locked) => {}
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.quit_at = Some(Instant::now()),
            WindowEvent::Occluded(hidden) => self.pacing.hidden = *hidden,
            // The window may be on another monitor now. Wayland reports no moves.
            WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } | WindowEvent::Focused(true) => {
                self.pacing.refresh.set_stated_interval(window::refresh_interval(&self.window));
            }
            _ => {}
        }
        if self.input.on_window_event(&self.window, event).repaint {
            self.pacing.want_frame(Duration::ZERO);
        }
        Ok(())
    }

    pub fn wake(&mut self, wake: Wake) -> Result<()> {
        match wake {
            Wake::News => self.take_news()?,
            Wake::Command(command) | Wake::Task(Finished::Command(command)) => self.app.command(command),
            Wake::Task(Finished::Loaded(load, command, slot)) => {
                if self.tasks.accept(&load) {
                    self.continued_slot = slot;
                    self.app.command(command);
                }
            }
            Wake::Stop => self.quit_at = Some(Instant::now()),
            Wake::Task(Finished::Nothing) => {}
            Wake::Task(Finished::Listed(recent)) => self.surroundings.recent = recent,
            Wake::AccessKit(event) => match event.window_event {
                accesskit_winit::WindowEvent::InitialTreeRequested => self.input.egui_ctx().enable_accesskit(),
                accesskit_winit::WindowEvent::ActionRequested(request) => {
                    self.input.on_accesskit_action_request(request)
                }
                accesskit_winit::WindowEvent::AccessibilityDeactivated => self.input.egui_ctx().disable_accesskit(),
            },
        }
        self.carry_out_effects();
        self.pacing.want_frame(Duration::ZERO);
        Ok(())
    }

    fn take_news(&mut self) -> Result<()> {
        while let Some(update) = self.worker.take_update()? {
            self.shown = Some(update.shown).filter(|_| update.gpu_number == self.losses.total);
            self.app.report(update.status, update.events);
        }
        self.graphics.as_mut().map_or(Ok(()), Graphics::take_news)?;
        self.gpu.check()?;
        let unsaved = self.saver.as_ref().and_then(|saver| saver.take_warning()).map(Notice::Problem);
        for notice in self.speaker.take_warning().map(Notice::Note).into_iter().chain(unsaved) {
            self.app.command(Command::Notify(notice));
        }
        Ok(())
    }

    /// Until then there are no frames, and input queues up for the first.
    fn has_shaders(&self) -> bool {
        self.graphics.as_ref().is_some_and(Graphics::has_shaders)
    }

    /// Asks for a frame if one is due, and says how long the loop may sleep.
    pub fn schedule(&mut self) -> Result<ControlFlow> {
        let now = Instant::now();
        let mut frame_at = self.pacing.next_frame().filter(|_| self.has_shaders());
        if frame_at.is_some_and(|at| at <= now) {
            frame_at = (!self.graphics.as_ref().map_or(Ok(false), Graphics::is_ready)?).then_some(now + RETRY);
            if frame_at.is_none() {
                self.window.request_redraw();
            }
        }
        Ok(frame_at.into_iter().chain(self.quit_at).min().map_or(ControlFlow::Wait, ControlFlow::WaitUntil))
    }

    fn frame(&mut self) -> Result<()> {
        if !self.has_shaders() {
            return Ok(());
        }
        let began = self.pacing.begin_frame();
        let context = self.input.egui_ctx().clone();
        context.set_zoom_factor(window::zoom_factor(&self.window));
        let pixels_per_point = f64::from(context.pixels_per_point());
        self.surroundings.least_for_marks = Frame::LEAST_PIXELS_FOR_MARKS / pixels_per_point;
        self.surroundings.least_for_counts = Frame::LEAST_PIXELS_FOR_COUNTS / pixels_per_point;
        self.surroundings.tuning = self.devices.gpu.as_ref().is_some_and(|gpu| gpu.is_tuning());
        self.tasks.show_in(&mut self.surroundings);
        let mut input = self.input.take_egui_input(&self.window);
        self.input.egui_input_mut().events = input.events.split_off(events_for_one_frame(&input.events));
        if !self.input.egui_input().events.is_empty() {
            self.pacing.want_frame(Duration::ZERO);
        }
        let output = context.run_ui(input, |ui| self.interface.frame(ui, &mut self.app, &self.surroundings));
        self.carry_out_effects();
        self.input.handle_platform_output(&self.window, output.platform_output);
        output.viewport_output.values().for_each(|viewport| self.pacing.want_frame(viewport.repaint_delay));
        self.update_title();
        self.tell_of_the_view();

        let primitives = context.tessellate(output.shapes, output.pixels_per_point);
        let controls =
            Controls { primitives, textures: output.textures_delta, pixels_per_point: output.pixels_per_point };
        let draw = |graphics: &mut Graphics| graphics.draw(&self.app, self.shown.as_ref(), controls);
        let Some(present) = self.gpu.guarded(|| Ok(self.graphics.as_mut().map_or(Ok(None), draw)))?? else {
            self.pacing.want_frame(SURFACE_RETRY);
            return Ok(());
        };
        self.worker.frame_shown();
        // For the test that loses the device.
        if cfg!(debug_assertions) && std::env::var("PETRI_LOSE_GPU_AT_FRAME") == Ok(self.pacing.frames.to_string()) {
            self.gpu.lose_on_purpose();
        }
        let racing = self.app.playing && self.app.settings.speed.races();
        self.pacing.end_frame(began, present, racing);
        if let Some((play, quit_after)) = self.at_first_frame.take_if(|_| self.shown.is_some()) {
            self.quit_at = self.quit_at.or(quit_after.and_then(|after| Instant::now().checked_add(after)));
            if play && !self.app.playing && self.app.show.is_none() {
                self.app.command(Command::PlayOrPause);
                self.carry_out_effects();
            }
        }
        Ok(())
    }

    /// The left one, if there are two.
    fn board_frame(&self) -> Frame {
        let surface = self.window.inner_size();
        boards::frame(&self.app, Size::new(surface.width, surface.height), 0)
    }

    fn tell_of_the_view(&mut self) {
        let frame = self.board_frame();
        let look =
            if self.app.is_on_the_plane() { Look::AtPlane(frame.plane_view()) } else { Look::AtBoard(frame.view()) };
        let sight = (look, self.app.status.board_key());
        if !self.app.on_start_screen && self.looked_at.as_ref() != Some(&sight) {
            self.worker.look_at(look, sight.1.clone());
            self.looked_at = Some(sight);
        }
    }

    fn update_title(&mut self) {
        let title = self
            .app
            .status
            .name
            .as_ref()
            .filter(|_| self.app.show.is_none())
            .map_or("Petri".to_owned(), |name| format!("{name} – Petri"));
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }

    pub fn wants_to_quit(&self) -> bool {
        self.quit_at.is_some_and(|at| at <= Instant::now())
    }

    /// Saves the board, and waits until it is on the disk.
    pub fn close(self) -> Result<Closing> {
        self.window.set_visible(false);
        let ending = self.worker.finish();
        if let Some(Progress { name, .. }) = &self.surroundings.writing {
            (self.drivers.note)(format!("Petri will end once {name} is saved."));
        }
        self.tasks.finish();
        let warning = self.saver.and_then(|saver| saver.finish());
        Ok(Closing {
            ending: ending?,
            frames: self.pacing.frames,
            longest_frame: self.pacing.longest_frame,
            scenes: self.app.show.map(|show| show.director.scenes_begun),
            warning,
        })
    }
}

fn describe_adapter(surroundings: &mut Surroundings, gpu: &Gpu, devices: &Devices) {
    let is_software = gpu.candidate.is_software();
    surroundings.gpu_can_step = devices.gpu.is_some();
    surroundings.gpu_name = gpu.candidate.info.name.clone();
    surroundings.gpu_is_software = is_software;
    surroundings.huge_soup = Size::square(if is_software { 4096 } else { 16_384 });
}

fn new_input(window: &Window, gpu: &Gpu) -> egui_winit::State {
    let scale = window.scale_factor() as f32;
    let limit = gpu.device.limits().max_texture_dimension_2d as usize;
    egui_winit::State::new(Default::default(), ViewportId::ROOT, window, Some(scale), None, Some(limit))
}

/// egui moves the focus once a frame, and its sliders miss a press that is released within one.
fn events_for_one_frame(events: &[egui::Event]) -> usize {
    let ends_frame = |event: &egui::Event| {
        matches!(
            event,
            egui::Event::Key { key: egui::Key::Tab, pressed: true, .. }
                | egui::Event::PointerButton { pressed: true, .. }
        )
    };
    events.iter().position(ends_frame).map_or(events.len(), |index| index + 1)
}
