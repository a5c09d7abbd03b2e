// Reads the numbers that numbers.c writes, one after another, and finds the middle of many.

export class NumberReader {
  #at = 0;
  #bytes;

  /** @param {Uint8Array} bytes */
  constructor(bytes) {
    this.#bytes = bytes;
  }

  next() {
    let number = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.#bytes[this.#at++];
      number |= (byte & 0x7f) << shift;
      if (byte < 0x80) return number;
      if (byte === undefined) throw new RangeError('the map is cut short');
    }
  }

  /** @param {number} count @param {boolean} isStepped whether each is told from the one before */
  column(count, isStepped = false) {
    const numbers = new Int32Array(count);
    for (let i = 0; i < count; i++) {
      numbers[i] = signed(this.next()) + (isStepped && i ? numbers[i - 1] : 0);
    }
    return numbers;
  }
}

/** Undoes zigzag(). @param {number} number */
export const signed = (number) => (number >>> 1) ^ -(number & 1);

/**
 * The one that sorting would put in the middle, by Hoare's selection. It reorders them.
 * @param {Int32Array} numbers
 */
export function median(numbers) {
  const middle = numbers.length >> 1;
  for (let low = 0, high = numbers.length - 1; low < high;) {
    const pivot = numbers[middle];
    let left = low;
    let right = high;
    while (left <= right) {
      while (numbers[left] < pivot) left++;
      while (numbers[right] > pivot) right--;
      if (left > right) break;
      const moved = numbers[left];
      numbers[left++] = numbers[right];
      numbers[right--] = moved;
    }
    if (right < middle) low = left;
    if (left > middle) high = right;
  }
  return numbers[middle];
}
