/** To two decimals, which is what a gradebook keeps. Half a cent goes up, even where a double holds it as a little less. */
export function toCents(points: number): number {
  return Math.round(Number((100 * points).toPrecision(12))) / 100;
}
