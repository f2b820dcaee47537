//! The parts of a resource's address.

/// `module.a["x"].data.b.c[0]` gives `module`, `a`, `data`, `b` and `c`.
pub fn names(address: &str) -> Vec<&str> {
    let outside_keys = address.split('[').map(|piece| piece.split_once(']').map_or(piece, |(_, after)| after));
    outside_keys.flat_map(|piece| piece.split('.')).filter(|name| !name.is_empty()).collect()
}

pub fn resource_type(address: &str) -> &str {
    names(address).into_iter().nth_back(1).unwrap_or("")
}
