import { replayFolder } from '../grading/replay-folder.ts';
import { jsonDocument } from '../report/printable.ts';
import { replayJson, sinksJson } from '../report/replay-json.ts';
import { errorText } from '../report/text/finding.ts';
import { textReplay } from '../report/text/replay.ts';
import { EXIT, exitStatus } from './exit-status.ts';
import type { SharedFlags } from './options.ts';
import { formatContext, writeOutput } from './output.ts';
import { findOneTarget } from './target.ts';

export interface ReplayFlags extends SharedFlags {
  readonly submission?: string;
  readonly sink?: string;
  readonly scenario?: string;
  readonly events?: string;
  readonly input?: string;
  readonly state?: boolean;
  readonly format: 'text' | 'json' | 'html';
  readonly output?: string;
}

export async function replayCommand(name: string | undefined, flags: ReplayFlags): Promise<number> {
  const { format, output } = flags;
  const target = findOneTarget(name, flags.submission);
  const { title, submission, replayed } = await replayFolder(target.folder, {
    ...flags,
    submission: target.submission,
    all: format !== 'json',
    batch: format === 'html' ? 'stepped' : flags.input === undefined ? undefined : 'final',
  });
  const { error, timelines = [] } = replayed;
  const problem = error ? `${errorText(error, submission?.file)}\n` : '';
  if (format !== 'json') process.stderr.write(problem);

  // An error goes into the file too: what an earlier replay wrote there must not pass for this one's.
  if (format === 'html') {
    const { replayPage } = await import('../report/html/replay-page.ts');
    writeOutput(replayPage({ title, timelines, error, file: submission?.file, source: submission?.text }), output);
  } else if (format === 'json')
    writeOutput(
      jsonDocument(replayed.error ? { error } : replayed.sinks ? sinksJson(replayed.sinks) : replayJson(replayed)),
      output,
    );
  else if (!replayed.error) writeOutput(textReplay(replayed, formatContext(output)), output);
  else if (output !== undefined && output !== '-') writeOutput(problem, output);
  return replayed.error ? exitStatus([replayed.status]) : EXIT.passed;
}
