import type { Timeline } from '../../../../checks/finding.ts';
import type { ExerciseReport } from '../../../../grading/report.ts';
import { FRAGMENTS_PER_BLOCK, type PackedExercise } from '../../page-data.ts';
import { parsePrintable } from '../parse.ts';

/** Reads one cell's report out of the blocks that fragments.ts wrote. */
export async function unpackReport(blocks: readonly string[], number: number): Promise<ExerciseReport> {
  const opened = new Map<number, Promise<unknown[]>>();
  const fragment = async <T>(at: number): Promise<T> => {
    const index = Math.floor(at / FRAGMENTS_PER_BLOCK);
    const block = opened.get(index) ?? openBlock(blocks[index] ?? '');
    opened.set(index, block);
    return (await block)[at % FRAGMENTS_PER_BLOCK] as T;
  };
  const packed = await fragment<PackedExercise>(number);
  return {
    ...packed,
    checks: await fragment<ExerciseReport['checks']>(packed.checks),
    timelines: await Promise.all(packed.timelines.map((at) => fragment<Timeline>(at))),
  };
}

async function openBlock(base64: string): Promise<unknown[]> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return parsePrintable(
    await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text(),
  );
}
