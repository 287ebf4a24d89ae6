const small: (bigint | undefined)[] = new Array(4096).fill(undefined);

/** `BigInt(whole)` calls out of compiled code and allocates. Counts and ranks are mostly small, so those are made once. */
export function bigintOf(whole: number): bigint {
  if (!(whole >= 0 && whole < small.length)) return BigInt(whole);
  small[whole] ??= BigInt(whole);
  return small[whole];
}
