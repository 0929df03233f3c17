mod binary;
mod legacy;
