mod batches;
mod boxes;
mod machine_files;
mod sets;
