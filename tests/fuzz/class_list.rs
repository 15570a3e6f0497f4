//! Fuzzes the reader of class lists and gradebooks.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hurklehall::stories::class_files::check(bytes));
