//! Short names for documents and font subsets.

/// FNV-1a. It only has to differ between documents, and stay the same between builds.
pub(super) fn fingerprint(text: &str) -> [u8; 16] {
    let step =
        |hash: u128, byte| (hash ^ u128::from(byte)).wrapping_mul(0x0100_0000_0000_0000_0000_013B);
    text.bytes().fold(0x6C62_272E_07BB_0142_62B8_2175_6295_C58D, step).to_be_bytes()
}
