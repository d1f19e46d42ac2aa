mod agreement;
mod inscription;
mod panels;
