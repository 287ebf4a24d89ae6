// One `grade` in a fresh process, as on every save.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkout } from '../checkout.ts';
import { median, outputOf, resultOf, secondsOf } from '../measure.ts';
import { duration, type Figure, memory, race, type Settings } from '../table.ts';

const EXERCISE = '03-temporal';
const RIGHT = 'solution.sql';

const PRINT_PEAK = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';

/** Node's arguments for grading a file of the rubric, or else the starter. */
function argsFor(checkout: Checkout, answer?: string): string[] {
  const submission = answer ? ['--submission', checkout.path('rubrics', EXERCISE, answer)] : [];
  return [checkout.path('bin', 'grade.js'), checkout.path('exercises', EXERCISE), ...submission];
}

export async function cold({ quick, hasFlink, scratch, ours, baseline }: Settings): Promise<Figure[]> {
  const [ourRuns, flinkRuns] = quick ? [3, 1] : [11, 3];
  const emptyCache = (): NodeJS.ProcessEnv => ({
    ...process.env,
    XDG_CACHE_HOME: mkdtempSync(join(scratch, 'cache-')),
  });
  /** A `first` grade finds none of DuckDB's answers kept. */
  const grade = async (checkout: Checkout, answer?: string, first: boolean = false): Promise<number> => {
    const seconds: number[] = [];
    for (let run = 0; run < ourRuns; run++) {
      const env = first ? emptyCache() : process.env;
      seconds.push(await secondsOf(() => outputOf(process.execPath, argsFor(checkout, answer), answer ? 0 : 1, env)));
    }
    return median(seconds);
  };
  const before = async (answer?: string): Promise<string | undefined> =>
    baseline && duration(await grade(baseline, answer));
  const both = async (work: string, answer?: string): Promise<Figure> => ({
    work,
    ours: duration(await grade(ours, answer)),
    baseline: await before(answer),
  });
  const megabytes = (checkout: Checkout, env?: NodeJS.ProcessEnv): number => {
    const printed = outputOf(process.execPath, ['--import', PRINT_PEAK, ...argsFor(checkout, RIGHT)], 0, env);
    return Number(printed.match(/\d+\s*$/)) / 1024;
  };

  const flink = hasFlink ? median(Array.from({ length: flinkRuns }, () => resultOf<number>('cold-flink'))) : undefined;
  const [earlier, earlierMegabytes] = [await before(RIGHT), baseline && megabytes(baseline)];
  const first = await grade(ours, RIGHT, true);
  return [
    {
      ...race(`Cold grade of ${EXERCISE}: a right answer, the first time`, first, 'flink', flink, 20),
      baseline: earlier,
    },
    memory(megabytes(ours, emptyCache()), 150, earlierMegabytes),
    {
      ...race("Cold grade, with DuckDB's answers kept", await grade(ours, RIGHT), 'flink', flink, 20),
      baseline: earlier,
    },
    memory(megabytes(ours), 150, earlierMegabytes),
    await both('  the starter'),
    await both('  a right operator', 'correct/operator.ts'),
  ];
}
