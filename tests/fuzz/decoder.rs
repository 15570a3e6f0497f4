//! Fuzzes the telnet decoder.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hurklehall::stories::decoding::check(bytes));
