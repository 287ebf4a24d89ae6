import type { GeneratingSpec } from './written.ts';

/** Keeps a spec's result for the last seed, so that a class shares one set of events, and of batch answers. */
export function perSpecAndSeed<T>(
  make: (spec: GeneratingSpec, seed: number) => T,
): (spec: GeneratingSpec, seed: number) => T {
  const results = new WeakMap<GeneratingSpec, { seed: number; result: T }>();
  return (spec, seed) => {
    const known = results.get(spec);
    if (known?.seed === seed) return known.result;
    const result = make(spec, seed);
    results.set(spec, { seed, result });
    return result;
  };
}
