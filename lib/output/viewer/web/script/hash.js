// Hashes, to choose colors by and to tell whether a row has changed.

/**
 * FNV-1a, in 24 bits.
 * @param {string} key
 */
export function hashOf(key) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < key.length; i++) hash = Math.imul(hash ^ key.charCodeAt(i), 0x01000193);
  return hash >>> 8;
}

/** @param {number} hash @param {number} more */
export function hashWith(hash, more) {
  const product = Math.imul(hash ^ more, 0x9e3779b1);
  return product ^ (product >>> 15);
}
