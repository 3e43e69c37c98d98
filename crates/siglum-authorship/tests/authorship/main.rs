//! Every job, on made-up authors and on bad input.

mod attribution;
mod changes;
mod clustering;
mod contrast;
mod copies;
mod editions;
mod evidence;
mod genres;
mod invariance;
mod material;
mod memory;
mod priors;
mod tables;
mod writers;
