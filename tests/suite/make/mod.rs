mod batches;
mod machine_files;
