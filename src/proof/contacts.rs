//! Pictures of foot curves and their contacts.
