//! Tests of the real server and the real command, on loopback.

mod support;

mod browser;
mod class_list;
mod command_line;
mod crowd;
mod database;
mod exercises_bot;
mod exercises_check;
mod exercises_confine;
mod exercises_hurkle;
mod exercises_join;
mod exercises_mark;
mod exercises_source;
mod exercises_support;
mod faults;
mod https;
mod privacy;
mod process_faults;
mod real_clients;
mod restarts;
mod ssh;
mod ssh_clients;
mod teach;
mod telnet;
mod web;
