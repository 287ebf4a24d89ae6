// Java's logarithms and powers are nearly always the double nearest to the true value, and V8's are often its
// neighbour. These compute in fixed point and round once.

const BITS = 128;
const SHIFT = BigInt(BITS);
const ONE = 1n << SHIFT;

/** Of a fixed-point number from 1 to 2, by the series for artanh. */
function lnMantissa(value: bigint): bigint {
  const ratio = ((value - ONE) << SHIFT) / (value + ONE);
  const square = (ratio * ratio) >> SHIFT;
  let sum = 0n;
  for (let term = ratio, odd = 1n; term > 0n; term = (term * square) >> SHIFT, odd += 2n) sum += term / odd;
  return 2n * sum;
}

const LN2 = lnMantissa(2n * ONE);

function toFixed(value: number): bigint {
  return BigInt(Math.round(value * 2 ** BITS));
}

function lnFixed(value: number): bigint {
  const exponent = Math.floor(Math.log2(value));
  const mantissa = value / 2 ** exponent;
  if (mantissa < 1) return lnMantissa(toFixed(2 * mantissa)) + BigInt(exponent - 1) * LN2;
  return lnMantissa(toFixed(mantissa)) + BigInt(exponent) * LN2;
}

function expFixed(exponent: bigint): number {
  const twos = exponent / LN2;
  const rest = exponent - twos * LN2;
  let sum = 0n;
  for (let term = ONE, n = 1n; term !== 0n; term = (term * rest) / ONE / n++) sum += term;
  return (Number(sum) / 2 ** BITS) * 2 ** Number(twos);
}

/** Positive, and far from both ends of a double's range. */
function isOrdinary(value: number): boolean {
  return value > 1e-300 && value < 1e300;
}

export function ln(value: number): number {
  return isOrdinary(value) ? Number(lnFixed(value)) / 2 ** BITS : Math.log(value);
}

export function log10(value: number): number {
  return isOrdinary(value) ? Number((lnFixed(value) << SHIFT) / lnFixed(10)) / 2 ** BITS : Math.log10(value);
}

export function exp(value: number): number {
  return isOrdinary(Math.exp(value)) ? expFixed(toFixed(value)) : Math.exp(value);
}

export function power(base: number, exponent: number): number {
  if (exponent === 2) return base * base;
  if (exponent === 0.5 && base > 0) return Math.sqrt(base);
  const estimate = base ** exponent;
  if (![base, exponent, estimate].every((value) => isOrdinary(Math.abs(value))) || Math.abs(base) === 1)
    return estimate;
  return Math.sign(estimate) * expFixed((lnFixed(Math.abs(base)) * toFixed(exponent)) >> SHIFT);
}
