//! Prints the JSON Schema of each stored format, as one object keyed by file name.

#[cfg(feature = "schema")]
fn main() {
    println!("{}", heelstrike::storage::schemas::all());
}

#[cfg(not(feature = "schema"))]
fn main() -> Result<(), &'static str> {
    Err("run this example with --features schema")
}
