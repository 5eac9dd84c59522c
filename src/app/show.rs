//! Runs the unattended show, and gives way to a visitor.

use super::{App, Command, Notice};
use crate::{
    document::{Request, Speed},
    show::{Cast, FADE_SECONDS, SHORTEST_SECONDS, SMALLEST_HUGE_SIDE, Shot, Show, VISITOR_SECONDS, glider_at},
    world::{Cell, Size, mix},
};

impl App {
    /// A touch or a key hands the board over, at a speed that can be drawn on.
    pub(super) fn notice_visitor(&mut self, command: &Command) {
        let Some(show) = &mut self.show else { return };
        let automatic = matches!(
            command,
            Command::Tick(_)
                | Command::SetViewport(_)
                | Command::Notify(_)
                | Command::DismissNotice
                | Command::Counted(..)
        );
        let visiting = !automatic && !matches!(command, Command::Point(_) | Command::ToggleFullScreen | Command::Quit);
        if visiting && show.visitor_idle.replace(0.0).is_none() {
            self.camera.halt();
            self.set_speed(Speed::NORMAL);
        }
    }

    pub(super) fn direct_show(&mut self, seconds: f64) {
        let (waiting, status) = (self.is_waiting(), &self.status);
        let Some(show) = &mut self.show else { return };
        if let Some(idle) = &mut show.visitor_idle {
            *idle = if self.gesture.is_some() { 0.0 } else { *idle + seconds };
            if *idle < VISITOR_SECONDS {
                return;
            }
            (show.visitor_idle, show.spoilt, show.ends_at) = (None, true, show.seconds + FADE_SECONDS);
        }
        if show.seconds >= show.ends_at {
            return self.begin_scene();
        } else if waiting && !show.framed {
            return;
        }
        show.seconds += seconds;
        let scene = show.scene();
        let lags = status.generations_per_second.is_some_and(|rate| rate < scene.generations_per_second / 2.0);
        if scene.cast == Cast::HugeSoup
            && lags
            && show.seconds > 2.0
            && show.huge.width > SMALLEST_HUGE_SIDE
            && !show.spoilt
        {
            // Too much for this machine: fade out, and try again at half the size.
            (show.huge, show.spoilt, show.ends_at) =
                (Size::square(show.huge.width / 2), true, show.seconds + FADE_SECONDS);
        } else if status.outcome.is_some() && scene.shot != Shot::FollowGlider {
            show.ends_at = show.ends_at.min((show.seconds + 2.0 * FADE_SECONDS).max(SHORTEST_SECONDS));
        }
        let first_frame = !std::mem::replace(&mut show.framed, true);
        let middle = (f64::from(status.size.width) / 2.0, f64::from(status.size.height) / 2.0);
        match scene.shot {
            Shot::Wide => self.camera.fill(),
            Shot::PullBack(near, far) if first_frame => {
                self.camera.look_at(middle, near);
                self.camera.fly_to(middle, far, 0.16);
            }
            Shot::FollowGlider => {
                let glider = glider_at(status.generation);
                if first_frame {
                    self.camera.look_at(glider, 32.0);
                }
                self.camera.fly_to(glider, 32.0, 1.2);
            }
            Shot::PullBack(..) | Shot::DiveToBusiest => {}
        }
    }

    fn begin_scene(&mut self) {
        let Some(show) = &mut self.show else { return };
        // A scene that needs the last one's board has that scene played again first.
        if Show::scene_at(show.scenes_begun).cast == Cast::Same && show.spoilt {
            show.scenes_begun -= 1;
        }
        let scene = Show::scene_at(show.scenes_begun);
        *show = Show {
            scenes_begun: show.scenes_begun + 1,
            ends_at: scene.seconds,
            ..Show::new(show.huge, mix(show.seed.wrapping_add(1)))
        };
        let board = scene.board(show.huge, show.seed);
        (self.panel, self.question, self.placing, self.notice, self.cursor, self.pointed) =
            (None, None, None, None, None, None);
        (self.settings.theme, self.settings.preview) = (self.show_theme.unwrap_or(scene.theme), false);
        self.reset_tools();
        match board {
            Ok(Some((source, size, laws))) => self.open(source, size, laws),
            Ok(None) => self.send(Request::FindBusiest),
            Err(error) => self.notice = Some(Notice::Note(error.to_string())),
        }
        self.set_speed(Speed::PerSecond(scene.generations_per_second));
        self.send(Request::Play);
    }

    pub(super) fn dive_to(&mut self, cell: Cell) {
        if self.show.as_ref().is_some_and(|show| !show.has_visitor()) {
            self.camera.fly_to((cell.x.into(), cell.y.into()), 72.0, 0.3);
        }
    }
}
