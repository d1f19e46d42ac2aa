mod machine_files;
