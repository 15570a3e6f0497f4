//! Fuzzes sessions, with the hall and the store behind them.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hurklehall::stories::chaos::check(bytes));
