//! Finds contacts in sampled motion.
