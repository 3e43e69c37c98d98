//! Every job, on made-up authors and on bad input.

mod attribution;
mod clustering;
mod contrast;
mod writers;
