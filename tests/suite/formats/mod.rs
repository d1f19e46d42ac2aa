mod exactness;
mod outside_tools;
mod stored;
