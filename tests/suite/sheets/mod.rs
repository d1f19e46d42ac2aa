mod inscription;
mod pages;
mod samples;
mod shaped_sheets;
mod workshop;
