const MULTIPLIER = 0x5deece66dn;

/** `java.util.Random`, so that a query's own seed gives the numbers that it gives on Flink. */
export class JavaRandom {
  #state: bigint;

  constructor(seed: number) {
    this.#state = BigInt.asUintN(48, BigInt(seed) ^ MULTIPLIER);
  }

  /** A whole number of that many bits. */
  bits(count: number): number {
    this.#state = BigInt.asUintN(48, this.#state * MULTIPLIER + 11n);
    return Number(this.#state >> BigInt(48 - count));
  }

  fraction(): number {
    return (this.bits(26) * 2 ** 27 + this.bits(27)) / 2 ** 53;
  }

  below(bound: number): number {
    if ((bound & (bound - 1)) === 0) return Math.floor(this.bits(31) / (2 ** 31 / bound));
    for (;;) {
      const bits = this.bits(31);
      // The last run of numbers is too short to be fair.
      if (bits - (bits % bound) + bound <= 2 ** 31) return bits % bound;
    }
  }
}
