//! What every game on the handset is made of.
