mod binary;
mod formats;
mod legacy;
