// Flink's clock is the real one. Where a result can depend on the clock, only the reference engine can give it.
import { total } from '../model/arrays.ts';
import type { InputEvent } from '../model/table.ts';
import { parseDuration } from '../model/time.ts';
import { type FlinkOperator, proctimeNames } from './flink-plan.ts';
import { SHORTEST_TTL } from './limits.ts';
import type { WireScript } from './protocol.ts';

const CLOCK_READS =
  /\b(?:PROCTIME_MATERIALIZE\(|(?:NOW|UNIX_TIMESTAMP|CURRENT_ROW_TIMESTAMP)\(\)|(?:CURRENT_(?:DATE|TIME|TIMESTAMP)|LOCALTIME(?:STAMP)?)\()|isRowTime=false/;

const TIMED_BY = [
  /time_col=\[(.*?)\]/,
  /GroupWindow\('w\$, (.*?),/,
  /orderBy=\[(.*?) ASC\], window=\[ RANGE BETWEEN \d/,
  /orderBy=\[(.*?) ASC.*pattern=/,
];

export function dependsOnClock(
  script: WireScript,
  plan: readonly FlinkOperator[],
  events: readonly InputEvent[],
  submission: string,
): boolean {
  const waited = total(events, (event) => (event.type === 'wait' ? event.duration : 0));
  // No idle timeout reaches Flink, from a setting or from an option, so it is right only where none runs out.
  const timeouts = [...submission.matchAll(/idle-timeout\W{0,2}\s*=\s*'?([^';\n]*)/g)].map(
    ([, text = '']) => parseDuration(text) ?? 1,
  );
  if (timeouts.some((timeout) => timeout > 0 && timeout <= waited)) return true;
  return readsClock(plan) || timesToLive(script).some((ttl) => ttl > 0 && ttl < waited + SHORTEST_TTL);
}

function readsClock(plan: readonly FlinkOperator[]): boolean {
  const proctimes = proctimeNames(plan);
  return plan.some(
    ({ details }) =>
      CLOCK_READS.test(details) || TIMED_BY.some((pattern) => proctimes.has(pattern.exec(details)?.[1] ?? '')),
  );
}

/** One that cannot be read counts as very short. */
function timesToLive({ settings, definitions, result }: WireScript): number[] {
  const hints = [...[...definitions, result].join('\n').matchAll(/\bSTATE_TTL\b[^(]{0,20}\(([^)]*)\)/gi)];
  const hinted = hints.flatMap(([, options = '']) =>
    options.split(',').map((one) => /'([^']*)'\s*$/.exec(one)?.[1] ?? ''),
  );
  return [settings['table.exec.state.ttl'] ?? '0', ...hinted].map((text) => parseDuration(text) ?? 1);
}
