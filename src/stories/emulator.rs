//! A terminal emulator, joined to the classroom through a live screen.

use std::num::NonZeroU16;

use super::classroom::{Classroom, Desk};
use crate::input::Input;
use crate::live::LiveScreen;
use crate::text::Window;

/// A terminal on a live connection.
pub struct Emulator {
    pub desk: Desk,
    pub live: LiveScreen,
    pub terminal: vt100::Parser,
    /// Every byte that the terminal has been sent.
    pub received: String,
    pub prompt: String,
    /// Each input that the session has been given.
    pub sent: Vec<Input>,
}

pub fn size(number: usize) -> NonZeroU16 {
    NonZeroU16::new(number as u16).unwrap()
}

impl Emulator {
    pub fn open(class: &mut Classroom, keys: &str) -> Self {
        let mut emulator = Self {
            desk: class.connect_live(),
            live: LiveScreen::new(Window { columns: 80, rows: 24 }, 512),
            terminal: vt100::Parser::new(size(24), size(80), 10_000),
            received: String::new(),
            prompt: String::new(),
            sent: Vec::new(),
        };
        emulator.press(class, keys);
        emulator
    }

    /// Does what a connection's task would, until there is nothing left to do.
    pub fn run(&mut self, class: &mut Classroom) {
        loop {
            for output in class.take_outputs(self.desk) {
                self.prompt = output.prompt.lines().last().unwrap_or_default().to_owned();
                self.live.show(output);
            }
            let bytes = self.live.take_bytes();
            self.terminal.process(bytes.as_bytes());
            self.received += &bytes;
            if class.is_held(self.desk) || !class.is_open(self.desk) {
                return;
            }
            let Some(input) = self.live.take_input() else { return };
            class.send(self.desk, &input);
            self.sent.push(input);
        }
    }

    /// Types one key at a time.
    pub fn press(&mut self, class: &mut Classroom, keys: &str) {
        self.run(class);
        for byte in keys.bytes() {
            self.live.push_byte(byte);
            self.run(class);
        }
    }

    /// Sends all the keys before any is answered.
    pub fn paste(&mut self, class: &mut Classroom, keys: &str) {
        keys.bytes().for_each(|byte| self.live.push_byte(byte));
        self.run(class);
    }

    pub fn resize(&mut self, class: &mut Classroom, columns: usize, rows: usize) {
        // A real terminal keeps the cursor's row in view, and this one would cut it off.
        let excess = (self.terminal.screen().cursor_position().0 as usize + 1).saturating_sub(rows);
        if excess > 0 {
            self.terminal.process(format!("\x1b[{excess}S\x1b[{excess}A").as_bytes());
        }
        self.terminal.set_size(size(rows), size(columns));
        self.live.resize(Window { columns, rows });
        self.run(class);
    }

    pub fn rows(&self) -> Vec<String> {
        let screen = self.terminal.screen();
        screen.rows(0, screen.size().1.get()).map(|row| row.trim_end().to_owned()).collect()
    }

    pub fn screen(&self) -> String {
        self.rows().join("\n")
    }

    pub fn shows(&self, parts: &[&str]) -> bool {
        let screen = self.screen();
        parts.iter().all(|part| screen.contains(part))
    }

    pub fn cursor_row(&self) -> String {
        self.rows()[self.terminal.screen().cursor_position().0 as usize].clone()
    }

    /// The scrollback and the screen.
    pub fn everything(&mut self) -> String {
        let mut rows = Vec::new();
        for back in (1..=self.terminal.screen().scrollback_len()).rev() {
            self.terminal.screen_mut().set_scrollback(back);
            rows.push(self.rows().remove(0));
        }
        self.terminal.screen_mut().set_scrollback(0);
        format!("{}\n{}", rows.join("\n"), self.screen())
    }

    /// The row and column of each cell in reverse video.
    pub fn highlighted(&self) -> Vec<(u16, u16)> {
        let cells = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
        let screen = self.terminal.screen();
        cells
            .filter(|&(row, column)| screen.cell(row, column).is_some_and(|it| it.inverse()))
            .collect()
    }

    pub fn last_line(&self) -> Option<&str> {
        self.sent.iter().rev().find_map(|input| match input {
            Input::Line(line) => Some(line.as_str()),
            _ => None,
        })
    }
}
