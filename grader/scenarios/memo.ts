/** Keeps an owner's result for the last seed, so that a class shares one set of events, and of batch answers. */
export function perSeed<Owner extends object, T>(
  make: (owner: Owner, seed: number) => T,
): (owner: Owner, seed: number) => T {
  const results = new WeakMap<Owner, { seed: number; result: T }>();
  return (owner, seed) => {
    const known = results.get(owner);
    if (known?.seed === seed) return known.result;
    const result = make(owner, seed);
    results.set(owner, { seed, result });
    return result;
  };
}
