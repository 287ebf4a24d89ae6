// One `grade` in a fresh process, as on every save.
import { join } from 'node:path';
import { median, outputOf, resultOf, secondsOf } from '../measure.ts';
import { duration, type Figure, memory, race, type Settings } from '../table.ts';

const GRADE = [join('bin', 'grade.js'), join('exercises', '03-temporal')];
const RUBRIC = join('rubrics', '03-temporal');

const PRINT_PEAK = 'data:text/javascript,process.on("exit", () => console.log(process.resourceUsage().maxRSS))';

export async function cold({ quick, hasFlink }: Settings): Promise<Figure[]> {
  const [ourRuns, flinkRuns] = quick ? [3, 1] : [11, 3];
  const grade = async (args: readonly string[], status: number): Promise<number> => {
    const seconds: number[] = [];
    for (let run = 0; run < ourRuns; run++) {
      seconds.push(await secondsOf(() => outputOf(process.execPath, [...GRADE, ...args], status)));
    }
    return median(seconds);
  };
  const starter = await grade([], 1);
  const solution = await grade(['--submission', join(RUBRIC, 'solution.sql')], 0);
  const operator = await grade(['--submission', join(RUBRIC, 'correct', 'operator.ts')], 0);
  const kilobytes = outputOf(process.execPath, ['--import', PRINT_PEAK, ...GRADE], 1).match(/\d+\s*$/);
  const flink = hasFlink ? median(Array.from({ length: flinkRuns }, () => resultOf<number>('cold-flink'))) : undefined;
  return [
    race('Cold grade of 03-temporal: the starter', starter, flink, 20),
    memory(Number(kilobytes) / 1024, 150),
    race('  the solution', solution, flink, 20),
    { work: '  an operator', ours: duration(operator) },
  ];
}
